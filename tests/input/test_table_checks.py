"""Numbers that may not be coordinates are an error: identifiers, names, totals and `k m n`."""

import pytest

from support.readers import get_points, read_table

IDENTIFIERS = [1003, 1011, 1021, 1033, 1047, 1063, 1081, 1101, 1123, 1147]


def format_rows(rows):
    return "".join(",".join(map(str, row)) + "\n" for row in rows)


@pytest.mark.parametrize("values", [range(10), range(1, 11), IDENTIFIERS], ids=str)
def test_first_coordinate_of_ten_increasing_integers_needs_columns(values):
    points = [(value, 0.5) for value in values]
    text = "name,userid,x\n" + format_rows(("a", *point) for point in points)
    with pytest.raises(ValueError, match="column 2 is a row index or an ID. Use --columns"):
        read_table(text)
    assert get_points(read_table(text, columns="x")) == [(0.5,)] * 10
    assert get_points(read_table(text, columns="userid,x")) == points


@pytest.mark.parametrize(
    "points",
    [
        [(value, 0.5) for value in IDENTIFIERS[:9]],
        [(value, 0.5) for value in [*IDENTIFIERS, IDENTIFIERS[-1]]],
        [(value, 0.5) for value in [*IDENTIFIERS, 2000.5]],
        [(0.5, value) for value in IDENTIFIERS],
        [(value,) for value in IDENTIFIERS],
    ],
    ids=["nine", "a repeat", "a fraction", "second column", "only column"],
)
def test_other_increasing_column_is_a_coordinate(points):
    assert get_points(read_table(format_rows(points))) == points


@pytest.mark.parametrize(
    ("text", "points"),
    [
        ("region,2020,2021\nA,5,7\nB,6,8\n", [(5, 7), (6, 8)]),
        ("region,2021,2020\nA,5,7\nB,6,8\nC,1999,2005\n", [(5, 7), (6, 8), (1999, 2005)]),
        ("2019,2020,2021\n1900,1950,2000\n", [(1900, 1950, 2000)]),
        ("Sales\n2020,2021\n5,7\n", [(5, 7)]),
        ('"Source","Survey",\n\n"Region","2020","2021",\n"A","1.5","2",\n', [(1.5, 2)]),
        ("item,1,2,3\nA,5.5,6.5,1\n", [(5.5, 6.5, 1)]),
        ("day,1,2,3,4,5\nA,5,6,1,0,2\n", [(5, 6, 1, 0, 2)]),
        ("city,1,2\nu,1.5,20\nv,3,40\nw,5,60\n", [(1.5, 20), (3, 40), (5, 60)]),
        ("城市,0,1\n北京,3,40\n上海,1.5,20\n", [(3, 40), (1.5, 20)]),
        ("0,1,2\n5,6,7\n", [(5, 6, 7)]),
        ("0\n0.5\n", [(0.5,)]),
        ("0\t1\n0.5\t0.25\n", [(0.5, 0.25)]),
        (",0,1\n0,0.5,0.25\n1,3,4\n", [(0.5, 0.25), (3, 4)]),
        (",0,1\nA,5,6\nB,3,4\n", [(5, 6), (3, 4)]),
        ("store,8,12,16\nA,1.5,2,3\n", [(1.5, 2, 3)]),
        ("5,10,20\n1,2,3\n1.5,2,3\n4,5,6.5\n", [(1, 2, 3), (1.5, 2, 3), (4, 5, 6.5)]),
    ],
    ids=lambda value: repr(value)[:20],
)
def test_first_row_that_may_be_names_needs_an_option(text, points):
    with pytest.raises(ValueError, match="Use --header or --no-header"):
        read_table(text)
    assert get_points(read_table(text, header=True)) == points


@pytest.mark.parametrize(
    "points",
    [
        [(1, 2)],
        [(1,), (2.5,)],
        [(0, 1), (9, 9)],
        [(1, 2, 3), (9, 9, 9)],
        [(0, 1, 3), (9, 9, 9)],
        [(1950, 2010), (1940, 2000)],
        [(1, 2), (1.5, 1.8), (5.5, 8), (1, 0.6), (9, 11)],
        [(8, 12, 16), (1.5, 2, 3), (4, 5, 6)],
        [(9, 5), (1.5, 2)],
    ],
    ids=str,
)
def test_plausible_first_point_is_a_point(points):
    assert get_points(read_table(format_rows(points))) == points


def test_named_textbook_points_are_points():
    assert get_points(read_table("A,1,2\nB,1.5,1.8\nC,5,8\n")) == [(1, 2), (1.5, 1.8), (5, 8)]
    assert get_points(read_table("P1,1,2\nP2,1.5,1.8\nP3,5,8\n")) == [(1, 2), (1.5, 1.8), (5, 8)]
    assert get_points(read_table("Ann,1,2\nBob,5,8\n")) == [(1, 2), (5, 8)]
    assert get_points(read_table("Ann,1\nBob,1.5\n")) == [(1,), (1.5,)]


TOTALS = [
    *["Total", "SUM:", "Grand total", "Subtotal", "Sub-total", "East Total", "East (total)"],
    *["2020 Total", "All", "Average", "mean", "Avg.", "Class averages", "Group means"],
    *["合计", "合 计", "总计", "小计", "总和", "总分", "汇总", "全部"],
    *["平均", "平均分", "平均值", "平均成绩", "班级平均分", "均值"],
]


@pytest.mark.parametrize("name", TOTALS)
def test_row_of_totals_or_averages_is_rejected(name):
    for template in (
        "name,x\nA,1\nB,2\n{},3\n,\n",
        "name,x\nA,1\nB,2\n{},3\nAverage,1.5\n",
        "id,x,name\n7,1,A\n8,2,B\n,3,{}\n9,4,C\n",
        ",x\n0,1\n1,2\n{},3\n2,4\n",
    ):
        with pytest.raises(ValueError, match="line 4: totals. Delete"):
            read_table(template.format(name))


def test_columns_checks_only_the_last_row_for_totals():
    assert get_points(read_table("name,x\nAll,1\nB,3\n", columns="x")) == [(1,), (3,)]
    with pytest.raises(ValueError, match="line 3: totals"):
        read_table("name,x\nA,1\nMean,1\n", columns="x")


def test_columns_checks_only_the_first_cell_that_is_not_empty():
    ratings = "name,x,quality\nA,1.5,Good\nB,9,Average\n"
    with pytest.raises(ValueError, match="line 3: totals.*--columns"):
        read_table(ratings)
    assert get_points(read_table(ratings, columns="x")) == [(1.5,), (9,)]
    with pytest.raises(ValueError, match="line 3: totals"):
        read_table("id,name,x\n7,A,1\n ,Total,1\n", columns="x")


@pytest.mark.parametrize("name", ["k-means", "K-Means++", "Mini-batch k-means", "fuzzy c-means"])
@pytest.mark.parametrize("columns", [None, "x"])
def test_clustering_method_is_not_a_mean(name, columns):
    assert get_points(read_table(f"method,x\nward,9\n{name},2\n", columns)) == [(9,), (2,)]


def test_name_that_contains_a_word_for_totals_is_a_point():
    names = ["Sumner", "Small", "Meaney", "Total War II", "Lump sum", "王平", "合肥", "计小明"]
    names += ["Above average", "below average"]
    assert get_points(read_table(format_rows((name, 1.5) for name in names))) == [(1.5,)] * 10


@pytest.mark.parametrize("start", ["2 3 9\n", "2,2,9,\na,b,c,d\n"])
def test_problem_is_not_a_table(start):
    with pytest.raises(ValueError, match="line 1: if this is k m n, omit -k"):
        read_table(start + "0,0,0,0\n9,9,9,9\n")


def test_header_option_skips_a_title_of_three_integers():
    assert get_points(read_table("2024 1 5\na b c d\n5 6 7 9\n", header=True)) == [(5, 6, 7, 9)]
