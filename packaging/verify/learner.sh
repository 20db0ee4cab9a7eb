# shellcheck shell=bash
# A learner with curl, for the scripts that verify an installation. They define `fetch`, which runs curl with a cookie
# jar, and serve the folder `course` at 127.0.0.1:3000.

site=http://127.0.0.1:3000

fail() {
    echo "FAILED: $1" >&2
    exit 1
}

eventually() {
    for _ in {1..240}; do
        "$@" &>/dev/null && return
        sleep 0.25
    done
    fail "it never came true: $*"
}

page() { fetch --fail --silent --show-error --location --noproxy '*' "$@"; }
is_up() { page "$site/healthz"; }

expect_verdict() {
    eventually is_up
    [[ $(page "$site/chapters/sum") == *"$1"* ]] || fail "the chapter does not say $1"
}

# Sends the form of the chapter's one question, as a browser would.
answer() {
    local form fields=() input
    eventually is_up
    [[ $(page "$site/chapters/joins") == *KStream* ]] || fail "the built-in course is not served"
    form=$(page "$site/chapters/sum" | tr -d '\n' | grep -oP '<form[^>]*action="/answers".*?</form>')
    while read -r input; do
        fields+=(--data-urlencode "$(grep -oP 'name="\K[^"]*' <<<"$input")=$(grep -oP 'value="\K[^"]*' <<<"$input")")
    done < <(grep -oP '<input[^>]*type="hidden"[^>]*>' <<<"$form")
    page "${fields[@]}" --data "text=$1" "$site/answers" >/dev/null
}
