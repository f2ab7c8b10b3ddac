<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.tablewright</groupId>
    <artifactId>tablewright-plugins</artifactId>
    <version>0.2.0-SNAPSHOT</version>
  </parent>

  <artifactId>tablewright-lib</artifactId>
  <description>Libraries for plugins, with one job each. tablewright-support brings them all.</description>
  <packaging>pom</packaging>

  <modules>
    <module>batch</module>
    <module>text</module>
    <module>parquet</module>
    <module>transaction</module>
    <module>shuffle</module>
    <module>checks</module>
    <module>report</module>
  </modules>
</project>
