import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from django.urls import reverse

from accounts.class_lists import Listed, read_class_list
from accounts.courses import class_of, create_course
from config.errors import InputError
from tables.writing import write_table
from tests.factories import api_of, client_of, make_author, make_member, make_test, make_user

CLASS = [Listed("Zoë Åberg", "z@example.org"), Listed("Li Wei", "007")]


def upload(author, text):
    fields = {"import": "", "file": SimpleUploadedFile("class.csv", text.encode())}
    return client_of(author).post(reverse("accounts:class_list", args=[author.course_id]), fields)


def sign_in(slip):
    return Client().post(reverse("accounts:sign_in"), {"username": slip.user.username, "password": slip.password})


@pytest.mark.parametrize(
    "data",
    [
        "name,username\nZoë Åberg,z@example.org\nLi Wei,007\n".encode(),
        "Class 4B;;\r\n\r\nFirst Name;SURNAME;E-mail\r\nZoë;Åberg;Z@Example.org\r\n;;\r\nLi;Wei;007\r\n".encode(
            "utf-8-sig"
        ),
        "Student number\tFull name\nz@example.org\tZoë  Åberg\n007\tLi Wei\n".encode("utf-16"),
        write_table(["Surname", "Name", "Username"], [["Åberg", "Zoë", "z@example.org"], ["Wei", "Li", "007"]], "xlsx"),
    ],
    ids=["clean", "titled", "utf-16", "xlsx"],
)
def test_a_list_reads_the_same_however_it_was_saved(data):
    assert read_class_list("class", data) == CLASS


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("name,username\nA,a\nB,A\n", "row 3: “a” is also in row 2"),
        ("name,username\nA,a\n,b\n", "row 3: the name is missing"),
        ("name,username\nA,a\n---,---\n", "row 3: the name is missing"),
        ("name,username\nA\u202eB,a\n", "row 2: the name or the username holds an invisible character"),
        ("name\nSam Lee\nsam lee\n", "add a column headed “username”"),
        ("Zoë,z\nLi,l\n", "no column is headed “name”"),
        ("name,username\n", "from 1 to 5,000 rows"),
    ],
)
def test_a_faulty_list_names_the_place_and_the_cause(text, message):
    with pytest.raises(InputError, match=message):
        read_class_list("class.csv", text.encode())


def test_a_name_keeps_the_joiners_that_its_script_needs():
    names = ["علی\u200cرضا", "ප්\u200dරියා"]
    assert [learner.name for learner in read_class_list("class.csv", "\n".join(["name", *names]).encode())] == names


def test_a_slip_signs_in_and_carries_the_shared_address(author, settings):
    settings.PUBLIC_URL = "http://exam.test:8000"
    make_user(username="li.wei")

    page = upload(author, "name\nLi Wei\n王芳\n")

    slips = page.context["enrolment"].slips
    assert [sign_in(slip).url for slip in slips] == [reverse("assessments:mine", args=[author.course_id])] * 2
    assert "http://exam.test:8000/" in page.text
    assert slips[0].user.username != "li.wei"


def test_importing_a_longer_list_keeps_the_slips_already_printed(author):
    (printed,) = upload(author, "name,username\nA,a\n").context["enrolment"].slips
    again = upload(author, "name,username\nA,a\nB,b\n").context["enrolment"]
    assert ([slip.user.name for slip in again.slips], again.already_here) == (["B"], 1)
    assert sign_in(printed).status_code == 302


def test_a_list_never_gives_the_password_of_an_account_from_elsewhere(author):
    teacher = make_author("Other").user
    make_user("Somebody Else", username="taken")

    enrolment = upload(author, f"name,username\n{teacher.name},{teacher.username}\nB,taken\nC,c\n").context["enrolment"]
    reissued = client_of(author).post(reverse("accounts:class_list", args=[author.course_id]), {"reissue": ""})

    assert [bool(slip.password) for slip in enrolment.slips] == [False, True]
    assert "another name" in enrolment.left_out[0]
    (fresh,) = reissued.context["enrolment"].slips
    assert (sign_in(enrolment.slips[1]).status_code, sign_in(fresh).status_code) == (200, 302)


def test_once_there_is_a_list_a_code_admits_only_those_on_it(author, course):
    code = make_test(course).join_code

    def join(user):
        return api_of(user).post("/api/courses/join/", {"code": code}).status_code

    early = make_user()
    assert join(early) == 200
    (slip,) = upload(author, "name\nLi Wei\n").context["enrolment"].slips
    assert (join(slip.user), join(early), join(make_user())) == (200, 200, 400)

    fields = {"name": course.name, "time_zone": "UTC", "admits_anyone": "on"}
    client_of(author).post(reverse("accounts:course_settings", args=[course.pk]), fields)
    assert join(make_user()) == 200


def enrolled(author, *rows):
    return upload(author, "\n".join(["name,email", *rows])).context["enrolment"]


def usernames(course):
    return sorted(class_of(course).values_list("user__username", flat=True))


def test_a_row_with_another_members_email_is_reported(author, course):
    enrolled(author, "Ann Lee,lee@x.org")
    again = enrolled(author, "Bo Lee,lee@x.org", f"{author.user.name},{author.user.username}")

    assert (again.slips, again.already_here, len(again.left_out)) == ([], 0, 2)
    assert "Bo Lee" in again.left_out[0] and "Ann Lee" in again.left_out[0]
    assert enrolled(author, '"LEE, Ann",lee@x.org').already_here == 1


@pytest.mark.parametrize(
    ("first", "second", "expected", "lines"),
    [
        ("Sam Lee,", ["Sam Lee,sam@x.org"], ["sam.lee"], (1, 0)),
        ("Sam Lee,sam@x.org", ["sam lee,"], ["sam@x.org"], (0, 0)),
        ("Sam Lee,1001", ["Sam Lee,sam@x.org"], ["1001"], (1, 0)),
        ("Sam Lee,sam@x.org", ["Sam Lee,lee@x.org"], ["lee@x.org", "sam@x.org"], (1, 0)),
        ("Sam Lee,1001", ["Sam Lee,1002"], ["1001", "1002"], (1, 0)),
        ("Sam Lee,", ["Sam Lee,a@x.org", "Sam Lee,b@x.org"], ["sam.lee"], (0, 2)),
        ("Sam Lee,", ["Sam Lee,sam.lee", "Sam Lee,b@x.org"], ["b@x.org", "sam.lee"], (0, 0)),
        ("Hà,", ["Hạ,h@x.org"], ["h@x.org", "ha"], (1, 0)),
    ],
)
def test_no_one_is_doubled_or_dropped_in_silence(author, course, first, second, expected, lines):
    enrolled(author, first)
    enrolment = enrolled(author, *second)

    assert (len(enrolment.to_check), len(enrolment.left_out)) == lines
    assert len(enrolment.slips) + enrolment.already_here + len(enrolment.left_out) == len(second)
    assert not enrolled(author, *second).slips
    assert usernames(course) == expected


def test_a_learner_may_share_the_teachers_name_and_early_joiners_are_named(author, course):
    make_member(course, name="Early Bird")
    enrolment = enrolled(author, f"{author.user.name},")
    assert (len(enrolment.slips), enrolment.unlisted) == (1, ["Early Bird"])


def test_new_slips_cancel_neither_another_courses_nor_a_chosen_password(author):
    other = create_course(author.user, "History")
    (shared,) = enrolled(author, "Ann,ann").slips
    *_, chooser = enrolled(other, "Ann,ann", "Bo,bo", "Cy,cy").slips
    chooser.user.set_password("chosen by a link")
    chooser.user.save()

    def reissued(member):
        page = client_of(member).post(reverse("accounts:class_list", args=[member.course_id]), {"reissue": ""})
        return [slip.user.name for slip in page.context["enrolment"].slips]

    assert reissued(other) == ["Bo"]
    assert "Geography" in client_of(other).get(reverse("accounts:class_list", args=[other.course_id])).text
    assert sign_in(shared).status_code == 302
