# Turns --help text into roff: the usage lines, paragraphs, headings, and indented lists.

function roff(text) {
    gsub(/\\/, "\\e", text)
    gsub(/-/, "\\-", text)
    return "\\&" text
}

function trimmed(text) {
    sub(/^ +/, "", text)
    return text
}

NR == 1 { print ".SH SYNOPSIS\n.nf"; synopsis = 1; sub(/^usage: /, "") }
synopsis && /^$/ { print ".fi\n.SH DESCRIPTION"; synopsis = 0; next }
synopsis { print roff(trimmed($0)); next }

# A line on its own is a heading if a list follows it.
held != "" {
    print(/^ / && held !~ /[.:]$/ ? ".SS " roff(held) : ".PP\n" roff(held))
    held = ""
}
/^$/ { after_blank = 1; next }
/^[^ ]/ && (after_blank || !started) { held = $0; after_blank = 0; started = 1; next }
{ after_blank = 0; started = 1 }

# An item's text starts after two spaces, or after the last word that is an option or its value.
/^  [^ ]/ || /^      --/ {
    line = trimmed($0)
    if (!match(line, /  +/) && !match(line, / [a-z]/))
        RSTART = length(line) + 1
    print ".TP\n\\fB" roff(substr(line, 1, RSTART - 1)) "\\fR"
    if (RSTART <= length(line))
        print roff(trimmed(substr(line, RSTART)))
    next
}
{ print roff(trimmed($0)) }

END { if (held != "") print ".PP\n" roff(held) }
