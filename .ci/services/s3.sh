# shellcheck shell=bash
# An S3 server and Hadoop's connector for it. The test starts the server itself, on loopback.
export TABLEWRIGHT_S3_JARS=$PWD/.ci/services/s3/target
./mvnw --batch-mode --quiet --file .ci/services/s3/pom.xml dependency:copy
