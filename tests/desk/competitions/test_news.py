import time_machine


def test_the_federation_sees_what_came_in_or_was_corrected_by_its_own_clock(settled, laptop):
    federation = laptop()
    with time_machine.travel("2001-01-01 12:00"):  # The club's clock is wrong.
        settled("match close m")
        first = settled.output("export m", "first.json")
        settled("scores maximum m 500")
    with time_machine.travel("2027-01-20 12:00"):
        federation("import", first)
        federation("match new late --date 2027-01-19")
    with time_machine.travel("2027-02-03 12:00"):
        federation("import", settled.output("export m", "second.json"))
        federation("import", first)
        federation.result("old-9", "number,name,club,total\n0042,An Peeters,Gent,300")
        january, february, march = (
            federation.json(f"competition news --since 2027-0{month}-01") for month in (1, 2, 3)
        )
    assert january["matches"][0] == {"id": "m", "came_in": "2027-01-20", "corrected": "2027-02-03"}
    assert february["matches"] == [
        {"id": "m", "came_in": None, "corrected": "2027-02-03"},
        {"id": "old-9", "came_in": "2027-02-03", "corrected": None},
    ]
    assert february["silent_clubs"] == [
        {"club": "Lier", "last_match": "2027-01-16"},
        {"club": "Mechelen", "last_match": "2027-01-16"},
    ]
    assert (march["matches"], march["open"]) == ([], ["late"])
