"""A bot that takes a seat over HTTP. It needs nothing but Python. Paste it an invitation:

python examples/http_bot.py 'http://127.0.0.1:8642/#/table/TABLE'
"""

import json
import random
import secrets
import sys
import time
import urllib.error
import urllib.parse
import urllib.request


def choose(view, legal_moves):
    """Your ideas go here. `view` is all that this seat knows."""
    return random.choice(legal_moves)


def ask(url, body=None, token=None):
    """GET, or POST if there is a body. Joins and moves count once, so it is safe to send again."""
    headers = {"Authorization": f"Bearer {token}"} if token else {}
    data = None if body is None else json.dumps(body).encode()
    while True:
        try:
            with urllib.request.urlopen(urllib.request.Request(url, data, headers)) as response:
                return json.load(response)
        except urllib.error.HTTPError as error:
            if error.code == 409 and token:
                return None  # The turn timer moved first. Look at the table again.
            if error.code != 429 and error.code < 500:
                sys.exit(json.load(error)["reason"])
        except OSError as error:
            print(f"{error}; trying again", file=sys.stderr)
        time.sleep(1)


def play(invitation):
    table_id = invitation.partition("#/table/")[2].partition("?")[0]
    url = urllib.parse.urljoin(invitation, f"api/tables/{table_id}")
    token = secrets.token_urlsafe(24)
    ask(f"{url}/join", {"name": "Example bot", "token": token})
    while not (table := ask(url, token=token))["result"]:
        if table["status"] == "abandoned":
            sys.exit("The game was abandoned.")
        if table["legal_moves"]:
            move = choose(table["view"], table["legal_moves"])
            ask(f"{url}/moves", {"move": move, "decision": table["decision"]}, token)
        else:
            time.sleep(0.1)
    print(f"Seat {table['seat']} has finished. Scores: {table['result']['scores']}")


if __name__ == "__main__":
    if len(sys.argv) != 2 or "#/table/" not in sys.argv[1]:
        sys.exit(__doc__)
    play(sys.argv[1])
