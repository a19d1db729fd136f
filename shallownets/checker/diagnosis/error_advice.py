"""What to say about each of the errors that Python and NumPy raise in a learner's code."""

from ..text import _

# The first row that matches "Type: message | the expression that failed | its line" gives the label
# and advice. A row that names a function finds it at the start of that expression, so that a
# correct call on the same line is never blamed.
ADVICE = [
    (
        r"truth value of an array[^|]*\| (?P<name>max|min)\(",
        "built-in max",
        _(
            "Python's built-in `{name}` compares single numbers and cannot handle an array, so use "
            "NumPy's element-wise version."
        ),
    ),
    (
        r"truth value of an array[^|]*\| (?![^|]*\b(?:and|or|if)\b)[^|(]*[<>]=?[^|(=<>]+[<>=!]",
        "chained comparison",
        _(
            "Python joins two comparisons in a row with `and`, which cannot handle arrays, so put "
            "brackets around the first."
        ),
    ),
    (
        r"invalid index to scalar|'(?:float|int)' object is not subscriptable",
        "number as dictionary",
        _(
            "Square brackets follow a plain number, as when several results are unpacked in the "
            "wrong order."
        ),
    ),
    (
        r"truth value of an array.*\| .*\b(?P<name>if|while)\b",
        "if on an array",
        _(
            "A Python `{name}` needs one True or False, but comparing an array gives one for each "
            "entry, so work with the whole array of comparisons."
        ),
    ),
    (
        r"truth value of an array",
        "if on an array",
        _(
            "A Python `if`, `and`, `or` or built-in `max` needs one True or False and was given a "
            "whole array, so work element-wise with NumPy."
        ),
    ),
    (
        r"converted to Python scalars[^|]*\| math\.(?P<name>\w+)",
        "math on an array",
        _(
            "`math.{name}` takes one number and was given an array, so use NumPy's element-wise "
            "version."
        ),
    ),
    (
        r"converted to Python scalars[^|]*\| (?P<name>int|float)\(",
        "array to one number",
        _(
            "`{name}(…)` converts a single number, but was given an array, which needs `.astype`, "
            "or `.item()` if it has one entry."
        ),
    ),
    (
        r"converted to Python scalars|convert an array of size 1",
        "math on an array",
        _(
            "Something that takes one number, such as a function from `math`, was given an array, "
            "so use NumPy's element-wise version."
        ),
    ),
    (
        r"TypeError[^|]*\| (?:np|numpy)\.a?(?P<name>max|min)\(",
        "max for maximum",
        _(
            "`np.{name}` picks one entry from one array, and takes its second argument for an "
            "axis, so it is not the element-wise comparison that you need."
        ),
    ),
    (
        r"ufunc 'bitwise_xor'|for \^",
        "^ for power",
        _("In Python `^` is not a power, which is written `**`."),
    ),
    (
        r"numpy boolean (?:subtract|negative)",
        "arithmetic on booleans",
        _(
            "A comparison gives True and False, which must be turned into numbers before "
            "subtracting."
        ),
    ),
    (
        r"doesn't define __round__",
        "built-in round",
        _("Python's built-in `round` takes one number, so use NumPy's element-wise version."),
    ),
    (
        r"(?:as a data type|takes at most 1 positional)[^|]*\| (?:.*?\.)??(?P<name>(?:np\.)?"
        r"(?:zeros|ones|empty|standard_normal|random|random_sample))\(",
        "shape not a pair",
        _("`{name}` takes its shape as one pair, so the sizes need brackets of their own."),
    ),
    (
        r"Cannot interpret '.*' as a data type",
        "shape not a pair",
        _("A shape is one pair here, so the sizes need brackets of their own."),
    ),
    (
        r"Generator' object has no attribute '(?P<name>randn?)'",
        "no such function",
        _("A generator from `default_rng` has no `{name}`, so use its `standard_normal`."),
    ),
    (
        r"module 'numpy' has no attribute '(?P<name>float|int)'",
        "removed from NumPy",
        _("`np.{name}` has been removed from NumPy, so write plain `{name}`."),
    ),
    (
        r"`np\.(?P<name>mat)` was removed",
        "np.matrix",
        _(
            "`np.{name}` has been removed from NumPy, so use plain arrays, and `@` for a matrix "
            "product."
        ),
    ),
    (
        r"^AssertionError[^|]*\|.*\| assert\b",
        "failed assert",
        _(
            "The condition after `assert` is false, so check the line that makes the value it "
            "tests."
        ),
    ),
    (
        r"missing (?:a|\d+) required (?:positional )?arguments?:? '(?P<name>\w+)'",
        "argument missing",
        _("The call gives no value for `{name}`, so compare it with that function's `def` line."),
    ),
    (
        r"takes .*positional arguments? but|too many positional arguments",
        "too many arguments",
        _("The call gives more arguments than that function takes."),
    ),
    (
        r"'(?P<name>int|float)' object is not iterable[^|]*\|.*\| for\b",
        "no range",
        _("A `for` loop cannot go through a number, so put the number inside `range`."),
    ),
    (
        r"'float' object cannot be interpreted as an integer",
        "fraction for count",
        _("A count or a size must be a whole number, so check which value is used there."),
    ),
    (
        r"(?:tuple|list) indices must be integers",
        "tuple as dictionary",
        _(
            "A tuple or a list is read with a key, as when a function returns several values and "
            "all are stored under one name."
        ),
    ),
    (
        r"'float' object is not iterable[^|]*\| \w+ \+=",
        "+= on a list",
        _("`+=` joins two lists, so use `append` to add one number to a list."),
    ),
    (
        r"list assignment index out of range",
        "index out of range",
        _("An empty list has no places to assign to, so add to it with `append`."),
    ),
    (
        r"Cannot cast ufunc .* to dtype\('int",
        "whole numbers",
        _("An array of whole numbers cannot take fractions in place, so create it with floats."),
    ),
    (
        r"'(?P<name>tuple|set|list)' object cannot be interpreted as an integer"
        r"[^|]*\| [\w.]*\b(?P<other>randn?)\(",
        "sizes in brackets",
        _(
            "A {name} was given where separate whole numbers are needed, as `{other}` needs its "
            "sizes."
        ),
    ),
    (
        r"'(?P<name>tuple|set|list)' object cannot be interpreted as an integer",
        "sizes in brackets",
        _(
            "A {name} was given where one whole number is needed, as when a shape is used for a "
            "size."
        ),
    ),
    (
        r"object has no attribute 'append'",
        "not a list",
        _(
            "Only a list has `append`, so start with an empty one, `[]`, and never assign to it "
            "again."
        ),
    ),
    (
        r"'(?:int|float|numpy\.\w+|tuple|dict)' object is not callable",
        "not callable",
        _(
            "Round brackets straight after a value try to call it, so look for a missing `*`, or "
            "for round brackets where square ones or none belong."
        ),
    ),
    (
        r"(?:function|method|ufunc)\w*' object is not subscriptable",
        "square brackets on a function",
        _("A function is called with round brackets, not square ones."),
    ),
    (
        r"unsupported operand.*'(?:function|builtin_function_or_method|numpy.ufunc|method)'",
        "function not called",
        _(
            "A function's name is used without calling it, so give it round brackets and its "
            "argument."
        ),
    ),
    (
        r"unsupported operand.*'dict'",
        "arithmetic on a dictionary",
        _(
            "A dictionary cannot be added or multiplied as a whole, so take out the entry that you "
            "need, with its key in square brackets."
        ),
    ),
    (
        r"unsupported operand.*'tuple'",
        "arithmetic on a tuple",
        _("A tuple is used as a number, as when a whole shape is taken for one of its sizes."),
    ),
    (
        r"unsupported operand.*'str'|can't multiply sequence|ufunc .* did not contain a loop",
        "key for value",
        _("Text or a list is used as if it were an array, as when a key is taken for its value."),
    ),
    (
        r"unhashable type|only integers, slices",
        "key without quotes",
        _(
            "The value in a key's place is of the wrong kind, so check that keys are in quotes, "
            "and that arrays are indexed by whole numbers."
        ),
    ),
    (
        r"'(?:float|int)' object has no attribute '(?P<name>\w+)'",
        "number as array",
        _("`.{name}` is applied to a plain number, so check for missing brackets before the dot."),
    ),
    (
        r"'NoneType'",
        "None used",
        _(
            "Something here is None, as when a function has no `return` or a blank is not filled "
            "in."
        ),
    ),
    (
        r"unexpected keyword argument '(?P<name>\w+)'",
        "unknown option",
        _("That function has no option called `{name}`, so check its spelling."),
    ),
    (
        r"axis (?P<name>-?\d+) is out of bounds",
        "wrong axis",
        _(
            "The array has no axis {name}: a table has axis 0 down its columns and axis 1 along "
            "its rows."
        ),
    ),
    (
        r"matmul: .* enough dimensions|unsupported operand.* for @",
        "@ for *",
        _("A matrix product needs two arrays and was given a single number, which takes `*`."),
    ),
    (
        r"matmul: .* mismatch|not aligned",
        "shapes do not fit",
        _(
            "These shapes do not fit a matrix product, so check each transpose, and whether you "
            "meant an element-wise product."
        ),
    ),
    (
        r"could not be broadcast|non-broadcastable|could not broadcast",
        "shapes do not fit",
        _("Two arrays of different shapes meet entry by entry, so check the shape of each."),
    ),
    (
        r"NaN(?: \(|（)",
        "not finite",
        _(
            "An earlier step made NaN (not a number), as a log or a power of a negative number "
            "does."
        ),
    ),
    (
        r"cannot reshape array",
        "reshape does not fit",
        _(
            "The new shape must hold exactly as many numbers as the old, so read every size from "
            "the input, and check that none is fixed or left out."
        ),
    ),
    (
        r"only specify one unknown dimension",
        "reshape does not fit",
        _("A reshape can work out only one size, so only one of them may be −1."),
    ),
    (
        r"IndexError: tuple index",
        "no such axis",
        _("The shape has fewer axes than that, and they are counted from 0."),
    ),
    (
        r"IndexError.*out of (?:bounds|range)",
        "index out of range",
        _("An index runs past the end, so check which axis holds the examples and count from 0."),
    ),
    (
        r"values to unpack",
        "wrong unpacking",
        _("The number of names on the left differs from the number of values on the right."),
    ),
    (
        r"module '(?P<name>\w+)[\w.]*' has no attribute '(?P<other>\w+)'",
        "no such function",
        _("`{name}` has nothing called `{other}`, so check the name and where it comes from."),
    ),
    (
        r"'dict' object has no attribute '(?P<name>\w+)'",
        "dictionary as array",
        _(
            "A dictionary has no `.{name}`: take an entry out with square brackets and its key in "
            "quotes."
        ),
    ),
    (
        r"object has no attribute '(?P<name>\w+)'",
        "no such attribute",
        _("That value has no `.{name}`, so check the spelling, and that the value is an array."),
    ),
    (
        r"dictionary (?:changed size|keys changed)",
        "keys added in a loop",
        _("A key is added to the dictionary that the loop is walking through."),
    ),
    (
        r"^RecursionError",
        "calls itself",
        _("The function calls itself without end, as when its own name is used for NumPy's."),
    ),
    (
        r"^UnboundLocalError.*variable '(?P<name>\w+)'",
        "used before it is set",
        _(
            "`{name}` is used before the function has given it a value, so check the order of the "
            "lines."
        ),
    ),
    (
        r"^NameError: name '(?P<name>true|false)'",
        "lower-case true",
        _("Python spells `True` and `False` with a capital letter."),
    ),
    (
        r"^NameError: name '(?P<name>np|math|helpers)'",
        "not imported",
        _("`{name}` has not been imported, so run the notebook's first cell, or import it."),
    ),
    (
        r"^NameError: name '(?P<name>exp|log|tanh|dot|maximum|where|mean|zeros|e)'",
        "undefined name",
        _("`{name}` is not defined, because NumPy's names need `np.` in front."),
    ),
    (
        r"^NameError: name '(?P<name>sigmoid)'",
        "undefined name",
        _("`{name}` is not defined in this notebook, so write `helpers.{name}`."),
    ),
    (
        r"^NameError: name '(?P<name>m)'",
        "undefined name",
        _("`m` is never set inside the function, so read it from the shape of an argument first."),
    ),
    (
        r"^NameError: name '(?P<name>\w+)'",
        "undefined name",
        _(
            "`{name}` is not one of the function's arguments and is never set inside it, so check "
            "its spelling or work it out from the arguments."
        ),
    ),
]
