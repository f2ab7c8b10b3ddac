# shellcheck shell=bash disable=SC2154
# Starts the JVM, for a checkout and for a release alike. The caller sets $settings (the folder of
# jvm.options and warm-up.txt), $examples, $plugins, $cluster_jars, $libraries (a class path)
# and $archive.

java=${JAVA_HOME:+$JAVA_HOME/bin/}java
if ! command -v "$java" >/dev/null; then
  echo "$java: not found. Install Java 17, or set JAVA_HOME." >&2
  exit 3
fi

# Java cannot name a file outside ASCII in the C locale, which cron and containers default to. It
# also falls back to that one if the locale of any category is not installed. So only the character
# set is passed on, if bash can load it: in the C locale, neither of these bytes is printable.
characters=${LC_ALL:-${LC_CTYPE:-${LANG:-C}}}
{
  unset "${!LC_@}"
  export LANG=C
  export LC_CTYPE=$characters
  [[ $'\xc3\xa4' == *[[:print:]]* ]] || LC_CTYPE=C.UTF-8
} 2>/dev/null

# Runs the common commands once and stores the classes they load, which halves every start.
# Without an archive all still works, so a failure leaves an empty one and is not tried again.
make_archive() {
  echo "Recording classes for a faster start. This takes half a minute, once." >&2
  local scratch
  scratch=$(mktemp -d)
  mkdir -p "${archive%/*}"
  (cd "$scratch" && env -u HADOOP_CONF_DIR -u HIVE_CONF_DIR "$java" "@$settings/jvm.options" \
    -XX:TieredStopAtLevel=1 "-XX:ArchiveClassesAtExit=$archive.$$" -cp "$libraries" \
    io.tablewright.core.cli.WarmUp "$settings/warm-up.txt" "$examples") \
    >"$archive.log" 2>&1 </dev/null || echo "That failed; see $archive.log." >&2
  touch "$archive.$$"
  mv -f "$archive.$$" "$archive"
  rm -rf "$scratch"
}

launch() {
  plugins=${TABLEWRIGHT_PLUGINS:-$plugins}
  # What --master sends to a cluster.
  export TABLEWRIGHT_PLUGINS=$plugins TABLEWRIGHT_JARS=${TABLEWRIGHT_JARS:-$cluster_jars}
  # Spark's own launcher, too, finds core-site.xml and hive-site.xml through the class path.
  local class_path=$libraries:$plugins/'*' folder
  for folder in "${HIVE_CONF_DIR-}" "${HADOOP_CONF_DIR-}" "${YARN_CONF_DIR-}"; do
    [[ -z $folder ]] || class_path+=:$folder
  done
  local options=("@$settings/jvm.options" "-Dtablewright.plugins=$plugins")
  [[ ! -s $archive ]] || options+=("-XX:SharedArchiveFile=$archive")
  [[ ! -t 2 || ${TERM-} == dumb ]] || options+=(-Dtablewright.terminal=true)

  # shellcheck disable=SC2086 # The user's options are split into words on purpose.
  exec "$java" "${options[@]}" ${TABLEWRIGHT_JAVA_OPTS-} -cp "$class_path" \
    io.tablewright.core.cli.Main "$@"
}
