"""Reading a learner's tables and photos, and a teacher's roster."""

from . import limits
from .cats import read_cats
from .decode_image import read_photo
from .image_folder import ImageFolder, list_files, read_images, read_photos
from .read_table import read_table
from .roster import Student, file_stems, read_roster
from .sources import Source, existing, name_of, read_bytes, zip_names
from .text import listed, quoted, show
