# shellcheck shell=bash
# Bash completion for carcsim. It asks the program, so it knows every command, flag and name.

_carcsim_names() { "$1" list "$2" --format json | sed -n "s/^ \{4,6\}{\?\"$3\": \"\([^\"]*\)\".*/\1/p"; }

_carcsim() {
  local program=$1 word=$2 previous=$3 command=() choices prefix="" i
  local commands='/^Commands:/,/^$/ s/^  \([^ ]\+\).*/\1/p'
  for ((i = 1; i < COMP_CWORD && i <= 2; ++i)); do
    [[ ${COMP_WORDS[i]} == -* ]] && break
    [[ -n $("$program" "${command[@]}" --help 2>/dev/null | sed -n "$commands") ]] && command+=("${COMP_WORDS[i]}")
  done

  case $previous in
    --expansions | --without | --tiles-only) choices="all $(_carcsim_names "$program" expansions id)" ;;
    --bots | --field) choices="$(_carcsim_names "$program" bots name) $(compgen -f -X '!*.toml' -- "${word##*,}")" ;;
    --option) choices=$(_carcsim_names "$program" options key | sed 's/$/=/') ;;
    --rules) choices="classic jcloisterzone" ;;
    --format) choices="text json csv" ;;
    list) choices="expansions options bots tiles" ;;
    *)
      local wanted=$commands
      [[ $word == -* ]] && wanted='s/^  \(-h,\)\?\(--[a-z-]*\).*/\2/p'
      choices=$("$program" "${command[@]}" --help 2>/dev/null | sed -n "$wanted")
      ;;
  esac
  [[ $word == *,* ]] && prefix=${word%,*},
  mapfile -t COMPREPLY < <(tr ' ' '\n' <<<"$choices" | while read -r choice; do
    [[ -z $choice || $prefix$choice != "$word"* ]] || echo "$prefix$choice"
  done)
  if [[ ${COMPREPLY[0]-} == *= ]]; then compopt -o nospace 2>/dev/null || true; fi
}

complete -o default -F _carcsim carcsim
