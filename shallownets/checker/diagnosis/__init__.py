"""Find out why an answer is wrong."""

from .changed_inputs import changed_in_place, input_changed
from .errors import explain_crash, explain_error
from .evidence import Evidence, Results, wrong_entries
from .formula_cause import diagnose_formula
from .globals_used import borrowed
from .loops import Loop, simulate, step_ratio
from .patterns import first_difference
from .program_cause import diagnose_program, wrong_shape_at_start
from .signatures import takes, wrong_order, wrong_signature
from .starting_shapes import wrong_shape
from .starting_values import wrong_values
