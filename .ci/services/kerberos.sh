# shellcheck shell=bash
# MIT Kerberos from conda-forge, whose package starts no service, and the jars of HDFS and of a Hive 3.1
# metastore. A test starts all three, on loopback.
export TABLEWRIGHT_KERBEROS=${XDG_CACHE_HOME:-$HOME/.cache}/tablewright-ci/krb5
if [[ ! -x $TABLEWRIGHT_KERBEROS/sbin/krb5kdc ]]; then
  if ! command -v micromamba >/dev/null; then
    echo "micromamba: not found. Install it: the Kerberos tests take their KDC from conda-forge." >&2
    exit 1
  fi
  rm -rf "$TABLEWRIGHT_KERBEROS"
  micromamba create --yes --prefix "$TABLEWRIGHT_KERBEROS" --channel conda-forge krb5 >/dev/null
fi

export TABLEWRIGHT_SECURED_CLASSPATH=$PWD/.ci/services/kerberos/target/classpath
./mvnw --batch-mode --quiet --file .ci/services/kerberos/pom.xml \
  org.apache.maven.plugins:maven-dependency-plugin:3.8.1:build-classpath \
  "-Dmdep.outputFile=$TABLEWRIGHT_SECURED_CLASSPATH"
