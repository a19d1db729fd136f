from hypothesis import example, given, settings
from hypothesis import strategies as st

from shallownets.readers.sources import encoding_of

WORDS = st.text(st.characters(categories=["L"], max_codepoint=0x9FFF), min_size=1, max_size=9)


@settings(max_examples=300)
@example(["Суло Мобудо"])
@example(["Tië Tômü-Suçdülö"])
@given(st.lists(WORDS, min_size=1, max_size=3))
def test_utf_8_is_always_read_as_it_was_written(names):
    text = "\n".join(["name", *names, "Ada Lovelace", "Alan Turing", ""])
    assert text.encode().decode(encoding_of(text.encode())) == text
