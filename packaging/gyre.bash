# Bash completion for gyre. The commands and their options are read from `gyre --help`.

# _gyre_section PROGRAM HEADING: the lines under each heading that matches, without descriptions.
_gyre_section() {
  "$1" --help | awk -v heading="^($2)" '
    /^[^ ]/ { inside = $0 ~ heading }
    inside && sub(/^  /, "") && /^[^ ]/ { sub(/  .*/, ""); gsub(/,/, ""); print }'
}

_gyre() {
  local program=$1 word=$2 previous=$3 command=run commands options value choices
  commands=$(_gyre_section "$program" Commands:)
  ((COMP_CWORD > 1)) && grep -qxF -- "${COMP_WORDS[1]}" <<<"$commands" && command=${COMP_WORDS[1]}
  options=$(_gyre_section "$program" "Options|$command:")
  value=$(awk -v option="$previous" '$1 == option && $2 !~ /^-/ { print $2 }' <<<"$options")

  if [[ $value == *'|'* ]]; then
    choices=${value//|/ }
  elif [[ $word == -* ]]; then
    choices=$(tr ' ' '\n' <<<"$options" | grep '^-')
  elif ((COMP_CWORD == 1)); then
    compopt -o filenames 2>/dev/null
    mapfile -t COMPREPLY < <(compgen -W "$commands" -f -- "$word")
    return
  fi
  mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$word")
}

complete -o default -F _gyre gyre
