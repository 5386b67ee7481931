"""The static site's lab, whose workers a worker starts, in the browsers that are not Chromium."""

import pytest
from hosting import FileHost

NEWS = """(before) => {
    const title = document.querySelector("iframe")?.contentDocument.querySelector("h1");
    const shown = (title ?? document.querySelector(".workshop-progress")).innerText;
    return shown !== before && shown;
}"""
FITS = """() => {
    const frame = document.querySelector("iframe");
    return Math.abs(frame.offsetHeight - frame.contentDocument.documentElement.offsetHeight) < 3;
}"""


@pytest.mark.slow
@pytest.mark.parametrize("phone", ["firefox", "webkit"], indirect=True)
def test_a_quick_report_is_made_and_shown(site_files, phone):
    with FileHost(site_files) as host:
        phone.open(f"{host.url}#/workshop/zoo")
        phone.click(".workshop-lab label", "Quick")
        phone.click(".workshop-lab button", "Run the lab")
        shown = ""
        while shown != "Zoo Stock":  # Each step of its progress renews the test's patience.
            shown = phone.wait_until(NEWS, shown)
        phone.wait_until(FITS)
