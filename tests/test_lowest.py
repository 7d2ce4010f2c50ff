from tools.lowest import untried_minimums


def test_a_minimum_that_cannot_be_installed_is_named():
    declared = ["Flask_WTF>=1.2", "reportlab[accel]>=4.4", "jinja2>=3.1", "segno"]
    pins = ["flask-wtf==1.2.0", "reportlab==4.4.0", "jinja2==3.1.2", "segno==0.1", "click==8.5"]
    assert untried_minimums(declared, pins) == ["jinja2>=3.1.2", "segno>=0.1"]
