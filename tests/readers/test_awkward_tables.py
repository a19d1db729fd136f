"""Tables that invite a wrong guess give the right numbers, or a question that names the column."""

import io

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from shallownets.readers.tables import ColumnQuestion, open_table

from .test_read_table import read, workbook

pytestmark = pytest.mark.filterwarnings("error", "ignore::ResourceWarning")

M = 300
NOISE = np.random.RandomState(0).rand(M).round(4)
ORDER = np.random.RandomState(1).permutation(M)


def beside_noise(cells, name="x", label=lambda k: k % 2, **options):
    """These cells, repeated, beside a column of noise and a label."""
    rows = [f"{cells[k % len(cells)]},{NOISE[k]},{label(k)}\n" for k in range(M)]
    return read(f"{name},noise,passed\n" + "".join(rows), **options)


@pytest.mark.parametrize("label", [-1, 2, "2", "column 3"])
@pytest.mark.parametrize("form", ["{},{},{}", "{} {} {}", "  {}   {}  {} ", '"{}";"{}";"{}"'])
def test_a_file_with_no_header(form, label):
    text = "\n".join(form.format(NOISE[k], k % 7, k % 2) for k in range(M))
    data = read(text, label)
    assert data.X.tolist() == [NOISE.tolist(), [k % 7 for k in range(M)]]
    assert data.Y.tolist() == [[0, 1] * (M // 2)] and data.origin(0) == "row 1"


@pytest.mark.parametrize("form", ["{0} {1} {2}", "  {0}   {1}  {2} ", "{0} {2}"])
def test_spaces_and_decimal_commas_with_no_header(form):
    X = [NOISE.tolist(), [k % 7 - 2.5 for k in range(M)]][: form.count("{") - 1]
    text = "\n".join(form.format(X[0][k], X[-1][k], k % 2) for k in range(M))
    data = read(text.replace(".", ","), -1)
    assert data.X.tolist() == X and data.Y.tolist() == [[0, 1] * (M // 2)]


@pytest.mark.parametrize("text", ["y,weight\n", ""])
def test_commas_still_separate_cells_that_hold_spaces(text):
    text += "".join(f"{k % 2},{NOISE[k]} kg\n" for k in range(M))
    assert read(text, 0).X.tolist() == [NOISE.tolist()]


@pytest.mark.parametrize("label", [1, "1"])
def test_a_position_is_not_looked_for_among_the_values(label):
    data = read("0.5,1.5,1\n0.7,2.5,0\n" * (M // 2), label)
    assert (data.Y.size, data.classes) == (M, ("1.5", "2.5"))


@pytest.mark.parametrize(
    "first, rest",
    [
        ("1,2,3,yes", "1,1,8,no\n2,2,5,yes"),
        ("forgot,2.5,3.5,yes", "4.5,1,8,no\n2,2,5,yes"),
        (",,3.5,yes", "4.5,1,8,no\n2,2,5,yes"),
        ("p,x,s,yes", "e,b,s,no\np,x,t,yes"),
        ("'40-49','left','3','yes'", "'50-59','right','1','no'\n'40-49','left','2','yes'"),
    ],
)
def test_a_first_example_is_never_the_header(first, rest):
    text = f"{first}\n" + f"{rest}\n" * (M // 2)
    data = read(text, -1)
    assert (data.Y.size, data.classes) == (M + 1, ("no", "yes"))
    for name in ("yes", "passed"):
        with pytest.raises(ValueError, match="no header") as error:
            read(text, name)
        assert "3.5" not in str(error.value)


@settings(max_examples=30, derandomize=True, deadline=None)
@given(st.integers(0, 10**6), st.sampled_from([",", ";", "\t", " ", "|"]), st.booleans())
def test_any_table_of_numbers_is_read_back(seed, separator, headed):
    random = np.random.RandomState(seed)
    X = random.randint(-500, 500, (random.randint(1, 6), 28)) / random.choice([1, 4])
    rows = [[*(f"{x:g}" for x in X[:, k]), str(k % 2)] for k in range(28)]
    rows = [[f"x{j}" for j in range(len(X) + 1)]] * headed + rows
    assert read("\n".join(map(separator.join, rows)), -1).X.tolist() == X.tolist()


def test_headers_that_look_like_data():
    body = "".join(f"{k},{k % 5},{NOISE[k]},{['ham', 'spam'][k % 3 == 0]}\n" for k in range(M))
    data = read(",links,caps,spam\n" + body, "spam")
    assert (data.features, data.Y.size) == (["links", "caps"], M)
    assert read("0,1,2,3\n" + body, 3).Y.size == M
    assert read("id,2019,2020,kind\n" + body, -1).features == ["2019", "2020"]
    with pytest.raises(ValueError, match="header=True"):
        read("5,60,yes\n" + "4,7,no\n3,8,no\n9,9,no\n" * 50 + "2,2,yes\n", -1)
    with pytest.raises(ValueError, match="header=True"):
        read("id,7,0.5,kind\n" + body, -1)
    assert read("id,7,0.5,kind\n" + body, -1, header=True).features == ["7", "0.5"]
    assert read(workbook(data=[[0.5, 1], [0.7, 0]] * 9), -1).Y.size == 18


def test_several_classes_count_as_1():
    data = beside_noise([1.5, 2], label=lambda k: k % 5, positive=[1, 2, 3, 4])
    assert data.classes == ("0", "1 or 2 or 3 or 4") and data.Y[0, :6].tolist() == [
        0,
        1,
        1,
        1,
        1,
        0,
    ]
    for wrong in ([], [0, 1]):
        with pytest.raises(ValueError, match="not all"):
            beside_noise([1.5, 2], positive=wrong)


@pytest.mark.parametrize(
    "content, kind",
    [
        (b"% a comment\n\n@RELATION iris\n@attribute a real\n@data\n1,2\n", "ARFF"),
        (b"MATLAB 5.0 MAT-file, Platform: GLNXA64" + bytes(100), r"\.mat"),
    ],
)
def test_other_formats_are_named(content, kind):
    with pytest.raises(ValueError, match=kind):
        read(content, -1)


@pytest.mark.parametrize("no, yes", [("不及格", "及格"), ("否", "是"), ("张三", "王喆")])
def test_gbk_under_english_headers(no, yes):
    text = "x,passed\n" + "".join(f"{NOISE[k]},{[no, yes][k % 2]}\n" for k in range(M))
    data = read(text.encode("gbk"))
    assert (data.classes, data.Y[0, :2].tolist()) == ((no, yes), [0, 1])


@pytest.mark.parametrize(
    "encoding, name, no, yes",
    [
        *[("big5", name, "不及格", "及格") for name in ("x", "身高")],
        *[("cp949", name, "불합격", "합격") for name in ("x", "몸무게")],
        *[("cp1251", name, "нет", "да") for name in ("x", "рост")],
    ],
)
def test_other_encodings_must_be_named(encoding, name, no, yes):
    content = (f"{name},passed\n" + f"1.5,{no}\n2.5,{yes}\n" * M).encode(encoding)
    with pytest.raises(ValueError, match=f"encoding=.*{encoding}"):
        read(content)
    assert set(read(content, encoding=encoding).classes) == {no, yes}


@pytest.mark.parametrize("tick", ["1", "x", "✓"])
def test_a_tick_or_a_blank_is_two_values(tick):
    data = beside_noise([tick, "", ""])
    assert data.X[0].tolist() == [1, 0, 0] * (M // 3) and data.missing is None


@pytest.mark.parametrize("different", [4, 40])
@pytest.mark.parametrize("odd", [" - ", "none", "无", "<0.5", "90+", "5 kg"])
def test_a_word_that_may_be_an_amount_is_a_question(odd, different):
    cells = [odd, *(1 + k % different for k in range(149))]
    with pytest.raises(ColumnQuestion, match="'x' holds numbers.*rows 2, 152.*replace=") as error:
        beside_noise(cells)
    assert error.value.column == "x"
    assert beside_noise(cells, replace={"x": {odd: 0}}).X[0, :3].tolist() == [0, 1, 2]
    assert beside_noise(cells, numbers="x").missing[0].nonzero()[0].tolist() == [0, 150]


def test_an_accounting_zero_with_its_currency():
    assert beside_noise([" $ -   ", '" $1,250 "', " $ 7 "]).X[0, :3].tolist() == [0, 1250, 7]


@pytest.mark.parametrize("bare", [1, 10, 40])
def test_mixed_units_are_a_question(bare):
    with pytest.raises(ColumnQuestion, match="'income'"):
        beside_noise([f"{k}.5万" for k in range(20)] + [9500 + k for k in range(bare)], "income")


def test_several_choices_are_not_a_decimal():
    cells = ["1", '"1,2"', "3", '"2,3"']
    with pytest.raises(ColumnQuestion, match="'x'.*several choices"):
        beside_noise(cells)
    assert "x = 1,2" in beside_noise(cells, categories="x").features
    assert beside_noise(cells, numbers="x").X[0, 1] == 1.2


@pytest.mark.parametrize(
    "name, cells",
    [("year", range(1980, 2020)), ("revenue", 10**8 + 77_777 * ORDER), ("has_id", [0, 1, 1])],
)
def test_amounts_are_not_identifiers(name, cells):
    assert beside_noise(cells, name).features == [name, "noise"]
    once = "".join(f"{cell},{k % 3},{k % 2}\n" for k, cell in enumerate(cells))
    assert read(f"{name},n,passed\n{once}").features == [name, "n"]


def test_a_rising_number_in_a_file_sorted_by_label():
    rising, label = np.cumsum(1 + ORDER), lambda k: int(k > 140)
    assert beside_noise(rising, "customerid", label).features == ["noise"]
    assert "year" in beside_noise(range(1800, 2100), "year", label).features
    with pytest.raises(ColumnQuestion, match="order of 'account'.*ignore=.*numbers="):
        beside_noise(rising, "account", label)


@pytest.mark.parametrize(
    "name, cells",
    [
        ("ticket", [f"PC {17599 + k}" if k % 4 == 0 else 113803 + 7 * k for k in ORDER]),
        ("邮编", [100080, 200030, 510000]),
        ("date", [20240101 + k for k in range(28)]),
    ],
)
def test_codes_are_not_amounts(name, cells):
    assert name not in beside_noise(cells, name).features


def test_case_counts_in_genotypes_only():
    data = beside_noise(["AA", "Aa", "aa"])
    assert data.features[:3] == ["x = AA", "x = Aa", "x = aa"]
    assert data.X[:3, :3].tolist() == np.eye(3).tolist()
    assert len(beside_noise(["Male", "male", "FEMALE", "female"]).features) == 2


@pytest.mark.parametrize("total", ["Subtotal,55,1", "小计,55,", "North total,55,17", "Mean,3,0.5"])
def test_totals_go_and_a_category_called_average_stays(total):
    half = "".join(f"{['Good', 'Poor'][k % 3 == 0]},{NOISE[k]},{k % 2}\n" for k in range(M // 2))
    data = read(f"rating,x,passed\n{half}{total}\n{half}Average,0.5,1\n")
    assert data.Y.size == M + 1 and data.features[:2] == ["rating = Average", "rating = Good"]
    assert "row 152" in " ".join(data.notes)


@pytest.mark.parametrize("code", [99999, -999])
def test_extreme_values_are_named_and_can_be_replaced(code):
    ages = [code if k % 75 == 9 else 18 + k % 60 for k in range(M)]
    note = next(each for each in beside_noise(ages, "age").notes if "far outside" in each)
    assert "'age'" in note and "row 11, row 86, row 161, row 236" in note
    data = beside_noise(ages, "age", replace={"age": {code: None}})
    assert data.missing[0].sum() == 4 and data.X[0].min() == 18 and data.X[0].max() == 77


def test_a_table_opens_as_named_columns_of_text():
    roster = "name,id\n王喆,007\nNA,0012\n".encode("gbk")
    table = open_table(io.BytesIO(roster), as_text=True, encoding="gbk")
    assert {each.name: each.texts for each in table.columns} == {
        "name": ["王喆", "NA"],
        "id": ["007", "0012"],
    }
