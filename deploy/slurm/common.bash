# shellcheck shell=bash disable=SC2034
# What submit-shards and submit-cluster share: their command line, and the work folder.

here=$(dirname "$(realpath "${BASH_SOURCE[0]}")")
sbatch_options=() wait_option=() command=() out="" count=""

refuse() {
  echo "${0##*/}: $*" >&2
  exit 2
}

# usage: read_command_line COUNT-FLAG WORD...
# Options before the job are for sbatch. The job starts with a job file or a carcsim command.
read_command_line() {
  local count_flag=$1
  shift
  while (($#)); do
    case $1 in
      -h | --help) sed -n '2,/^[^#]/ s/^# \?//p' "$0" && exit ;;
      --out=* | "$count_flag"=*) set -- "${1%%=*}" "${1#*=}" "${@:2}" && continue ;;
      --out) out=${2-} && shift ;;
      "$count_flag") count=${2-} && shift ;;
      *)
        if ((${#command[@]})); then
          command+=("$1")
        else
          case $1 in
            run | compare | tournament | sweep | tune | odds | advise) command=("$1") ;;
            [!-]*.toml) command=(run "$1") ;;
            -W | --wait) wait_option=(--wait) ;;
            -J | --job-name | -p | --partition | -A | --account | -q | --qos) sbatch_options+=("$1" "${2-}") && shift ;;
            *) sbatch_options+=("$1") ;;
          esac
        fi
        ;;
    esac
    shift || true
  done
  ((${#command[@]})) || refuse "give a job file, JOB.toml, or a carcsim command such as 'compare A B' (see --help)"
  [[ -n $out ]] || refuse "--out RESULT.json is missing (see --help)"
  [[ $count =~ ^[1-9][0-9]{0,5}$ ]] || refuse "$count_flag needs a number from 1 to 999999 (see --help)"
  [[ -d $(dirname -- "$out") && ! -d $out ]] || refuse "cannot write '$out'"
  out=$(realpath -- "$out")
  work=${out%.json}.slurm
  choose_launch_command
}

choose_launch_command() {
  local program
  for program in "$here/../../../../bin/carcsim" "$here/../../build/release/bin/carcsim"; do
    [[ -z ${CARCSIM-} && -x $program ]] && CARCSIM=$(realpath "$program")
  done
  launch=("${CARCSIM:=carcsim}")
  [[ -f $CARCSIM ]] || read -ra launch <<<"$CARCSIM"
  program=$(command -v "${launch[0]}") || refuse "cannot find '${launch[0]}'; CARCSIM is the command that starts carcsim"
  launch[0]=$(realpath --no-symlinks "$program")
}

# usage: words_of_flag FLAG ARRAY
# Copies each FLAG of the job, with its value, to ARRAY, and the rest of the job to `other_words`.
words_of_flag() {
  local -n found=$2
  local i
  found=() other_words=()
  for ((i = 0; i < ${#command[@]}; ++i)); do
    case ${command[i]} in
      "$1") found+=("$1" "${command[++i]-}") ;;
      "$1"=*) found+=("${command[i]}") ;;
      *) other_words+=("${command[i]}") ;;
    esac
  done
}

# usage: prepare_work_folder LAYOUT VARIABLE...
# The batch scripts get their variables from a file, since a site may not export the environment.
prepare_work_folder() {
  command -v sbatch >/dev/null || refuse "there is no sbatch on this machine"
  mkdir -p "$work" || exit 2
  if [[ -s $work/job-ids && -n $(squeue --noheader --jobs "$(<"$work/job-ids")" 2>/dev/null) ]]; then
    refuse "'$out' is already being made, by Slurm job $(<"$work/job-ids")"
  fi
  local plan word saved=("$work"/checkpoint-* "$work"/state/*)
  plan=$(
    printf '%q ' "$1" "${command[@]}"
    # A tuning writes to the files that it names, and checks its own checkpoint.
    for word in "${command[@]}"; do [[ ! -f $word || ${command[0]} == tune ]] || cksum <"$word"; done
  )
  if [[ (-e ${saved[0]} || -e ${saved[-1]}) && $plan != "$(<"$work/plan")" ]]; then
    refuse "'$work' holds unfinished games of another job or number of shards; remove it, or choose another --out"
  fi
  echo "$plan" >"$work/plan"
  declare -p launch command out work count "${@:2}" >"$work/job.bash"
}

log_option() { echo "--output=${work//%/%%}/$1"; }
