# Bash completion for gyre. The commands and their options are read from `gyre COMMAND --help`.

# _gyre_terms PROGRAM COMMAND: the indented lines of its help, without their descriptions.
_gyre_terms() {
  "$1" "$2" --help | awk 'sub(/^  /, "") && /^[^ ]/ { sub(/  .*/, ""); gsub(/,/, ""); print }'
}

_gyre() {
  local program=$1 word=$2 previous=$3 command=run commands options value choices
  commands=$(_gyre_terms "$program" run | grep -v '^-')
  ((COMP_CWORD > 1)) && grep -qxF -- "${COMP_WORDS[1]}" <<<"$commands" && command=${COMP_WORDS[1]}
  options=$(_gyre_terms "$program" "$command" | grep '^-')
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
