"""Student's t, against what `stdtr` and `stdtrit` of SciPy 1.17 give."""

import pytest

from zoocafe.simulation.student import critical_value, p_value


@pytest.mark.parametrize(
    ("freedom", "t", "expected"),
    [
        (1, 0.5, 0.7048327646991335),
        (1, 600, 0.001061031971509686),
        (2, 4.3, 0.05005715411709159),
        (3, 0, 1.0),
        (9, -2.5, 0.033861827682985735),
        (10, 4, 0.0025183326247366945),
        (199, 3.5, 0.000574120607611476),
        (200, 3.5, 0.0005735400749829994),
        (201, 3.5, 0.0005729656822967079),
        (201, 1e12, 0),
        (5000, -1.96, 0.050051252291819504),
        (10**9, 4, 6.334248821646783e-05),
    ],
)
def test_p_values(freedom, t, expected):
    assert p_value(t, freedom) == pytest.approx(expected, rel=1e-9)


@pytest.mark.parametrize(
    ("freedom", "alpha", "expected"),
    [
        (1, 0.05, 12.706204736174694),
        (2, 0.05, 4.302652729749462),
        (7, 0.005, 4.0293371776425015),
        (19, 0.05, 2.0930240544083087),
        (199, 0.05, 1.9719565442517533),
        (1999, 0.05, 1.9611514201705613),
        (10**9, 0.05, 1.959963986912325),
    ],
)
def test_critical_values(freedom, alpha, expected):
    assert critical_value(freedom, alpha) == pytest.approx(expected, rel=1e-9)
