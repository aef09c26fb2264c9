# shellcheck shell=bash
# Sourced before the manual's commands: `carcsim` is the real program, with every job cut to a few games.

carcsim() {
  local arguments=() sized=false
  while (($#)); do
    case $1 in
      --games | --max-games) arguments+=("$1" 8) && sized=true && shift ;;
      --rounds) arguments+=("$1" 2) && shift ;;
      *) arguments+=("$1") ;;
    esac
    shift
  done
  if ! $sized; then
    case ${arguments[0]}" ${arguments[*]}" in
      *" --help"*) ;;
      "run "*--until-error* | "compare "* | "tournament "* | "sweep "*) arguments+=(--max-games 32) ;;
      "run "* | "advise "* | "odds "*--simulate*) arguments+=(--games 8) ;;
    esac
  fi
  "$CARCSIM" "${arguments[@]}"
}
