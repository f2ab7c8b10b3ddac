# shellcheck shell=bash
# The jars of HiveServer2 and HDFS. The tests of refresh start both, on loopback.
export TABLEWRIGHT_HADOOP_CLASSPATH=$PWD/.ci/services/hadoop/target/classpath
./mvnw --batch-mode --quiet --file .ci/services/hadoop/pom.xml \
  org.apache.maven.plugins:maven-dependency-plugin:3.8.1:build-classpath \
  "-Dmdep.outputFile=$TABLEWRIGHT_HADOOP_CLASSPATH"
