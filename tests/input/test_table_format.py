"""A table gives the points of its clean version, or an error; never other points."""

import pytest

import solution
from support.processes import assert_rejected
from support.readers import get_points, read_table, run_main

POINTS = [(1.5, 2), (3, 4), (5, 6)]

ACCEPTED = {  # the text, and the excluded columns
    "spaces": ("1.5 2\n3 4\n5 6", []),
    "mixed white space": ("x y\n1.5\t2\n3\xa0 4\n5 6\n", []),
    "vertical bars": ("x|y\n1.5|2\n3|4\n5|6\n", []),
    "bars around each row": ("| x | y |\n| 1.5 | 2 |\n| 3 | 4 |\n| 5 | 6 |\n", [1]),
    "trailing tabs after spaces": ("1.5 2\t\n3 4\t\n5 6\t\n", []),
    "full-width commas": ("横，纵\n1.5，2\n3，4\n5，6\n", []),
    "text columns": ("name,x,y,kind\nNew York,1.5,2,a_1\nOslo,3,4,b\nRome,5,6,a\n", [1, 4]),
    "quoted delimiters": ('"Li, A",1.5,2\n"B; ""C""",3,4\n"D",5,6\n', [1]),
    "a quoted line break": ('x,y,note\n1.5,2,"was\n8,8,before"\n3,4,a\n5,6,"b\n\nc"\n', [3]),
    "a doubled quote after digits": ('x,y,size\n1.5,2,"15"""\n3,4,"17"""\n5,6,"21"""\n', [3]),
    "a quote within a cell": ('5" nail,1.5,2\n6" nail,3,4\nscrew,5,6\n', [1]),
    "semicolons in a cell": ("tags,x,y\n3;7,1.5,2\na;b,3,4\nc;d,5,6\n", [1]),
    "semicolons in quoted cells": ('tags,x,y\n"3;7;9",1.5,2\n"1;2;3",3,4\n"5;6",5,6\n', [1]),
    "addresses of several lines": (
        "x,y,address\n" + "".join(f'{x},{y},"Flat 1\n2 Hill St\nBath 3"\n' for x, y in POINTS),
        [3],
    ),
    "IP addresses": ("192.168.1.1,1.5,2\n10.0.0.1,3,4\n172.16.0.9,5,6\n", [1]),
    "labels that start with #": ("#11,1.5,2\n#f00,3,4\nlate,5,6\n", [1]),
    "names with digits": ("name,2020 sales,2024-01\nA,1.5,2\nB,3,4\nC,5,6\n", [1]),
    "two columns of row labels": (",,x,y\na,7,1.5,2\na,3,3,4\nb,9,5,6\n", [1, 2]),
    "a note in a column without a name": ("x,y,\n1.5,2,\n3,4,check\n5,6,\n", []),
    "an unnamed last column": ("x,y,\n1.5,2,ok\n3,4,ok\n5,6,ok\n", [3]),
    "unnamed last columns below a title": (
        "Survey;;;;\nname;x;y;;\nA;1,5;2;a;b\nB;3;4;a;b\nC;5;6;c;d\n",
        [1, 4, 5],
    ),
    "a banner": ("########\n## data ##\n########\n1.5 2\n3 4\n5 6\n", []),
    "empty rows": ('x,y\n1.5,2\n,\n\n3,4\n"",""\n5,6\n', []),
    "a comment with an identifier above a header": ("# run id\nx,y\n1.5,2\n3,4\n5,6\n", []),
    "a title above tabs": ("Survey 2024\nx\ty\n1.5\t2\n3\t4\n5\t6\n", []),
    "a title above quoted labels": ('"T"\n"n","x","y"\n"A",1.5,2\n"B",3,4\n"C",5,6\n', [1]),
    "a full-width comma in a cell": ("place,x,y\nA,1.5,2\n北区，东街,3,4\nC,5,6\n", [1]),
    "numbered names between tabs": ("Plot 1\t1.5\t2\nLi, A\t3\t4\nPlot 3\t5\t6\n", [1]),
    "quoted names between spaces": ('"Plot 1" 1.5 2\n"Plot 2" 3 4\nx 5 6\n', [1]),
    "decimal commas": ("x;Ort;y\n1,5;Köln, Süd;2\n3;Ulm;4\n5;Jena;6\n", [2]),
    "a sep line": ("sep=|\nx|y\n1.5|2\n3|4\n5|6\n", []),
    "notes on some rows": ("x,y,note\n1.5,2,\n3,4,check\n5,6,\n", [3]),
    "empty columns": ("1.5,2,,\n3,4,,\n5,6\n", []),
    "a long list of decimals in a cell": (f"1.5,2,{'1.125 ' * 50}a\n3,4,b\n5,6,c\n", [3]),
    "a delimiter after each row": ("x,y\n1.5,2,\n3,4,\n5,6,\n", []),
    "dates": ("2024-01-05,1.5,2\n05.01.2024,3,4\n10:30,5,6\n", [1]),
    "a name spelled nan": ("name,x,y\nA,1.5,2\nNan,3,4\nInf,5,6\n", [1]),
    "comments": ('# seed 42\n# "x" y\n1.5 2\n3 4\n5 6\n', []),
    "a title without a header": ("Field data, early spring\n1.5 2\n3 4\n5 6\n", []),
    "titles with numbers": ("Survey 2024\nRun, 5, of, 7\n\nx,y\n1.5,2\n3,4\n5,6\n", []),
    "a padded title": ("Survey,,\n,,\nname,x,y\nA,1.5,2\nB,3,4\nC,5,6\n", [1]),
    "a column named Na": ("Na,Mg\n1.5,2\n3,4\n5,6\n", []),
    "a pandas index": (",x,y\n7,1.5,2\n3,3,4\n9,5,6\n", [1]),
    "R write.csv": ('"","x","y"\n"1",1.5,2\n"2",3,4\n"3",5,6\n', [1]),
    "R write.table": ('"x" "y" "kind"\n"1" 1.5 2 "a"\n"2" 3 4 "b"\n"3" 5 6 "a"\n', [1, 4]),
    "names that end in id": ("acid,HUMID\n1.5,2\n3,4\n5,6\n", []),
    **{
        f"an identifier named {name}": (f"{name},x,y\n17,1.5,2\n4,3,4\n99,5,6\n", [1])
        for name in [
            *["ID", "id", "user_id", "CustomerID", "userId", "序号", "编号", "#"],
            *["学号", "工号", "学生学号"],
            "Order Id",
            "Unnamed: 0",
        ]
    },
}


@pytest.mark.parametrize("form", ACCEPTED)
def test_accepted_form_gives_the_clean_points(form):
    text, excluded = ACCEPTED[form]
    problem = read_table(text)
    assert get_points(problem) == POINTS
    assert problem.notice == (f"excluded columns {excluded}" if excluded else "")


def test_notice_and_error_are_one_line_on_stderr():
    text = "id,name,x,y\n7,A,1,2\n8,B,9,9\n9,C,2,2\n"
    assert run_main(text, "-k", 2) == (0, "1 2\n", "excluded columns [1, 2]\n")
    error = "line 1: column names or a point? Use --header or --no-header: 'region,2020,2021'\n"
    assert run_main("region,2020,2021\nA,1,2\nB,9,9\n", "-k", 2) == (2, "", error)


def test_no_row_labelled_with_a_hash_is_lost():
    text = "".join(f"#7,{index / 4}\n" for index in range(2, 20_002))
    assert get_points(read_table(text)) == [(index / 4,) for index in range(2, 20_002)]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("height\n1\n2\n10\n", [(1,), (2,), (10,)]),
        ("x,\n1,\n9,\n", [(1,), (9,)]),
        ("sep=;\nx\n1,5\n9,25\n", [(1.5,), (9.25,)]),
        ("x;note\n1,5;\n9,25;\n2;a\n", [(1.5,), (9.25,), (2,)]),
        ("Survey,\nx,name\n1,a\n9,b\n", [(1,), (9,)]),
        ("a;b\n1.200;0.5\n987;1.300\n", [(1.2, 0.5), (987, 1.3)]),
        ("a;b\n0.125;1234.500\n950;1.200\n", [(0.125, 1234.5), (950, 1.2)]),
        ("x;y\n5.100;3.500\n7.000;9.200\n", [(5.1, 3.5), (7, 9.2)]),
        ("age;x\n31;5.100\n75;7.000\n", [(31, 5.1), (75, 7)]),
        (
            "x;y\n" + "950;1.200\n1.200;5\n" * 600 + "0.5;5\n",
            [*[(950, 1.2), (1.2, 5)] * 600, (0.5, 5)],
        ),
        ("a;b\n1,200;5\n950;6\n", [(1.2, 5), (950, 6)]),
        ("a,b\n1.200,5\n950,6\n", [(1.2, 5), (950, 6)]),
        ("Body weight\n1.200\n950\n", [(1.2,), (950,)]),
        ("1 " * 5000 + "\n" + "2 " * 5000, [(1,) * 5000, (2,) * 5000]),
    ],
    ids=lambda value: repr(value)[:20],
)
def test_unambiguous_numbers_are_points(text, expected):
    assert get_points(read_table(text)) == expected


REJECTED = [
    ("1,2\n3,n/a\n", "line 2: column 2 is 'n/a'"),
    ("1,2\nx,y\n3,4\n", "line 2: column 1 is 'x'"),
    ("1,n/a\n3,4\n", "line 1: column 2 is 'n/a'"),
    ("1,,2\n3,4,5\n", "line 1: column 2 is empty"),
    ("city,x,y\nOslo,NaN,2\nLima,3,4\n", "line 2: column 2 is 'NaN', not a finite number"),
    ("name,x\nA,absent\nB,1\n", "line 2: column 2 is 'absent'"),
    ("x,y\nabc,def\n1,2\n9,9\n", "line 2: column 1 is 'abc'"),
    ("x,y\n# in mm, 2024\n1.5,2\n3,4\n", "line 2: column 1 is '# in mm'"),
    ("Survey 2024\nx y\n1.5 2\n3 4\n", "line 1: column 1 is 'Survey'"),
    ("| x | y |\n|---|---|\n| 7 | 5 |\n", "line 2: column 2 is '---'"),
    ("{1,2,3}\n{9,9,9}\n", "line 1: column 1 is '{1'"),
    ("1,2;\n9,9;\n", "line 1: column 2 is '2;'"),
    ("x|y\n1,5|2,5\n3,1|4,2\n", "line 2: column 2 is '5.2'"),
    ("1,234，5\n2,345，6\n", "line 1: column 2 is '234，5'"),
    (",1,2,3\nAnn,7,8,9\n", "line 1: .*--header or --no-header"),
    ("sep=;\t\n", "empty"),
    ("-1,5 -2,5\n-3,5 -4,5\n", "line 1: column 2 is '5 -2'"),
    ("x\ty\n1\t2\n3\t4\n5 6\n", "line 4: expected 2 values, found 1"),
    ("x,y\n1,2\n3,4\n5，6\n", "line 4: expected 2 values, found 1"),
    *[
        (f"{marker}\t{marker}\n1\t2\n9\t9\n", "line 1: column 1 is ")
        for marker in ("\\N", "NA", "NaN", "NULL", "None", "inf", "?", "-", "#VALUE!")
    ],
    ("name,x,y\nA,NA,NA\nB,1,2\nC,3,4\n", "line 2: .*NA"),
    ("x,y\nnull,null\n1,2\n3,4\n", "line 2: .*null"),
    ("name,x,y\nA,,\nB,1,2\nC,3,4\n", "line 2: .*empty"),
    ("#N/A,#N/A\n1,2\n3,4\n", "line 1: .*#N/A"),
    ("x,y\n#DIV/0!,2\n1,2\n3,4\n", "line 2: .*#DIV/0!"),
    ("x,y\n<0.1,<0.1\n1,2\n3,4\n", "line 2: .*<0.1"),
    ("name,x,y\nA,n.a.,n.d.\nB,1,2\nC,3,4\n", "line 2: .*n.a."),
    ("x\n1O\n2\n3\n", "line 2: .*1O"),
    ("[1, 2, 3]\n[4, 5, 6]\n", r"line 1: column 1 is '\[1'"),
    ("1 2 3;\n4 5 6;\n", "line 1: column"),
    ("x,y\n1．5,2\n3．5,4\n", "line 2: column 1 is '1．5'"),
    *[
        (f"x\n{value}\n{value}\n", "line 2: a decimal comma or thousands separator")
        for value in ("1.234,5", "−1,5", "+1,5", "1,5E-03", "8,25e-80", "1\xa0234", "1,234.5")
    ],
    ("name x\na 1,5\nb 2,7\n", "line 1: a title, or a row of another width"),
    ("nan\n1\n2\n", "line 1: .*nan"),
    ("x\ty\n1\t\n\t9\n2\t\n", "line 2: .*empty"),
    ("1\t2\t3\n4\t\t6\n", "line 2: column 2 is empty"),
    ("a,1\n" * 20_000 + "7,1\n", "line 20001: a number in a text column; use --columns"),
    ("1 2\n3 4 5\n3 4\n", "line 2: expected 2 values, found 3"),
    ("1 2 a\n3 4\n", "line 2: expected 3 values, found 2"),
    ("1,5;2,5\n3,5\n", "line 2: expected"),
    ("1.234,5;2.345,6\n3.456,7;1.000,5\n", "line 1: column 1 is '1.234,5'.*thousands"),
    ("12,5 €;13,5\n14,5 €;15,5\n", "line 1: column 1 is '12,5 €'"),
    ('"Big,1,2\n"Small,3,4\nC,5,6\n', "line 1: invalid CSV quoting"),
    ('x,y,note\n1,2,"open\n3,4,b\n', "line 2: invalid CSV quoting"),
    ("share,x\n12%,5\n90%,6\n", "line 2: column 1 is '12%'"),
    ("price,x\n$12,5\n$90,6\n", r"line 2: column 1 is '\$12'"),
    ("x;price\n5;12 €\n6;90 €\n", "line 2: column 2 is '12 €'"),
    ('a,b\n"1,234",5\n"2,234",6\n', "line 2: column 1 is '1,234'.*thousands"),
    ("a\tb\n1 200\t1\n9 400\t2\n", "line 2: column 1 is '1 200'.*thousands"),
    ("1 200\t3 400\n9 400\t2 100\n", "line 1: column 1 is '1 200'.*thousands"),
    ("a;b\n1.200;0,5\n987;0,9\n", "line 2: column 1 is '1.200'.*thousands"),
    ("a;b\n1.25;0,5\n987;0,9\n", "line 2: .*'0,5'.*do not mix . and ,"),
    ("a;b\n81;950\n90;-12.500\n70;1.200\n", "line 3: column 2 is '-12.500'.*thousands"),
    ("name;x\nSt. Ives;1.200\nBath;950\n", "line 2: column 2 is '1.200'.*thousands"),
    ("a;b\n" + "81;950\n" * 2000 + "70;1.200\n", "line 2002: .*thousands"),
    ("a;b\n" + "70;1.200\n" * 2000 + "81;950\n", "line 2: column 2 is '1.200'.*thousands"),
    *[  # the comma is in a later batch, with and without a point beside it
        ("sep=;\n" + "1.200\n" * row_count + "0,5\n", "column 1 is '1.200'.*thousands")
        for row_count in (solution.BATCH_CELLS + 1, solution.BATCH_CELLS + 2)
    ],
    ('"1,5","2,5"\n', "line 1: .*decimal comma"),
    ("1,5\t2,5\n3,5\t4,5\n", "line 1: .*decimal comma"),
    ("1,5 2,5\n3,5 4,5\n", "line 1: column 2 is '5 2'"),
    ("x\n1,5\n9,25\n", "line 2: a decimal comma.*--no-header"),
    *[
        (text, "line 1: a title, or a row of another width.*--no-header")
        for text in (
            "x,y\n1,5,2,5\n3,5,4,5\n",  # contains the delimiter
            "x,note\n7,1.5,a\n9,3,b\n",
            " x y\n7 1.5 2\n9 3 4\n",  # is indented
            "   leaf length  leaf width\n7 1.5 2\n9 3 4\n",
            "     x  y\nkey\n7  5  6\n2  7  8\n",
            "x\n1 5\n2 70\n",  # is one cell short
            "Measurements\n1.5,2\n3,4\n",
            "Survey 2024\n1.5,2,3\n3,4,5\n",  # has a number
            "Customer ID yearly spend\n1007 5.5\n1020 6\n",  # has an identifier's name
        )
    ],
    *[
        (text, "line 1: a title, or a row of another width; delete it")
        for text in (
            "7 -8 9\n1.5,2,3\n3,4,5\n",  # --no-header would read it as a point
            "7\n1.5 2 3\n3 4 5\n",
            "Source,Survey\n0,1,2\n1.5,2,3\n",  # --no-header would read the names as a point
        )
    ],
    ("   sepal length\n7           5.5\n2           6.5\n", "line 1: .*--no-header and --columns"),
    *[
        (text, "line [12]: .*a header in two rows")
        for text in (
            "姓名,身高,成绩,\n,,数学,英语\n张三,170,80,91\n",
            "height,score,\n,art,math\n170,80,91\n",
            "name,score,,height\n,art,math,\nAnn,80,91,170\n",
            ",sales,sales\n,2020,2021\nA,1.5,2\nB,3,4\n",
            "x,y\nmm,mm\n1.5,2\n3,4\n",
            "Iris data\nx y\n1.5 2\n3 4\n",
            "成绩表,,单位：分\n姓名,语文,数学\n张三,80,91\n",
        )
    ],
    ("## id,x,y\n17,1.5,2\n4,3,4\n", "line 1: column names.*--columns"),
    ("# id,x,y\n17,1.5,2\n4,3,4\n", "line 1: column names.*--columns"),
    ("city x y\nOslo 1 2\nNew York 3 4\nRome 7 9\n", "line 3: expected 3 values, found 4"),
    ("x,y\n", "no numbers"),
    ("id,x,y\nno,mm,mm\n17,1.5,2\n4,3,4\n", "line 2: "),
    ("a b\nc d\n", "no numbers"),
    ("a1 b1\nc1 d1\n", "no numbers"),
    ("id,name\n1,a\n2,b\n", "line 2: .*use --columns"),
]


@pytest.mark.parametrize(("text", "pattern"), REJECTED, ids=[text[:30] for text, _ in REJECTED])
def test_ambiguous_or_invalid_table_is_rejected_with_its_cause(text, pattern):
    with pytest.raises(ValueError, match=pattern):
        read_table(text)


@pytest.mark.parametrize(
    ("text", "options", "expected"),
    [
        ("x,code,y\n1,7B,2\n3,8,4\n", {"columns": "x,y"}, [(1, 2), (3, 4)]),
        ("x,code,y\n1,7B,2\n3,8,4\n", {"columns": "y, 1"}, [(2, 1), (4, 3)]),
        ("id,x,y\n7,1,2\n8,3,4\n", {"columns": "1-2"}, [(7, 1), (8, 3)]),
        ("x,share\n1,5%\n3,\n", {"columns": "x"}, [(1,), (3,)]),
        ("姓名,语文,数学\n张三,80,91\n", {"columns": "数学，语文"}, [(91, 80)]),
        ("Sales\nregion,2020,2021\nA,5,7\n", {"header": True}, [(5, 7)]),
        ("Sales\n2020,2021\n5,7\n", {"header": True}, [(5, 7)]),
        ("Sales,\n2020,2021\n5,7\n", {"header": True}, [(5, 7)]),
        ("Source,Survey\n  Edition 2\nr,2020,2021\nA,5,7\n", {"header": True}, [(5, 7)]),
        ("Source,Survey,,\nstore,8,12,16\nA,1.5,2,3\n", {"header": True}, [(1.5, 2, 3)]),
        ("# from the survey\nr,2020,2021\nA,5,7\n", {"header": True}, [(5, 7)]),
        ("\t0\t1\t2\n0\t1.5\t2\t3\n", {"header": True}, [(1.5, 2, 3)]),
        ("r,2020,2021\nA,5,7\n", {"header": True, "columns": "2021"}, [(7,)]),
        (",0,1\n0,0.5,2\n1,3,4\n", {"header": True}, [(0.5, 2), (3, 4)]),
        ("height,score,\n,art,math\n170,80,91\n", {"columns": "1-3"}, [(170, 80, 91)]),
        ("# id,x\n17,1\n4,3\n", {"columns": "2"}, [(1,), (3,)]),
        (" x y\n7 1 2\n9 3 4\n", {"header": False, "columns": "2-3"}, [(1, 2), (3, 4)]),
        ("# from the survey\n2020,2021\n1,2\n", {"header": True}, [(1, 2)]),
        ("NA,EU\n1,2\n", {"header": True}, [(1, 2)]),
        ('"2019" "2020"\n"1" 5 7\n', {"header": True}, [(5, 7)]),
        ("0,1,2\n5,6,7\n", {"header": False}, [(0, 1, 2), (5, 6, 7)]),
        ("x\n1,5\n9,25\n", {"header": False}, [(1, 5), (9, 25)]),
    ],
)
def test_option_resolves_the_ambiguity(text, options, expected):
    assert get_points(read_table(text, **options)) == expected


@pytest.mark.parametrize(
    ("text", "options", "pattern"),
    [
        ("   0  1\n0  5.5  6\n1  7.5  8\n", {"header": True}, "line 1: .*--columns"),
        ("  leaf length  leaf width\n0 5.5 6\n1 7.5 8\n", {"header": True}, "line 1: .*--columns"),
        ("x,y\n7,1,2\n8,9,9\n", {"header": True}, "line 1: .*--columns"),
        ("Body weight\n100\n2\n3\n", {"header": True}, "line 1: a title"),
        ("x,y\n7,8,1,2\n8,9,9,9\n", {"header": True}, "line 1: a title"),
        ("# x,y\n1.5,2\n3,4\n", {"header": True}, "line 1: column names. Delete the #"),
        ("1,2\n", {"header": True}, "no row follows the header"),
        ("1 2\n3 4 5\n6 7 8\n", {"header": False}, "line 2: expected 2 values"),
        ("   x  y\n0  1  2\n1  5  6\n", {"header": True}, "line 1: .*--columns"),
        (",x,y\n0,5,6\n", {"columns": "x,y,"}, "--columns: '' is unknown"),
    ],
)
def test_option_does_not_lose_or_add_a_point(text, options, pattern):
    with pytest.raises(ValueError, match=pattern):
        read_table(text, **options)


@pytest.mark.parametrize("columns", ["z", "0", "4", "2-4", "3-2", "y,3", "x", ""])
def test_unknown_ambiguous_or_repeated_column_is_rejected(columns):
    outcome = run_main("x,x,y\n1,2,3\n", "-k", 1, "--columns", columns)
    assert_rejected(outcome, f"--columns: '{columns.split(',')[-1]}'")


def test_selection_of_many_names_does_not_compare_each_pair():
    comparisons = []

    class Name(str):
        __hash__ = str.__hash__

        def __eq__(self, other):
            comparisons.append(other)
            assert len(comparisons) < 10_000
            return super().__eq__(other)

    names = [Name(f"x{index}") for index in range(2000)]
    indices = solution.parse_selection(",".join(reversed(names)), names, len(names))
    assert indices == list(reversed(range(2000)))
