<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.tablewright</groupId>
    <artifactId>tablewright-parent</artifactId>
    <version>0.2.0-SNAPSHOT</version>
  </parent>

  <artifactId>tablewright-plugins</artifactId>
  <description>The built-in plugins. They use nothing that a third party's could not.</description>
  <packaging>pom</packaging>

  <modules>
        <module>lib</module>
    <module>support</module>
    <module>delta</module>
    <module>parquet</module>
    <module>files</module>
    <module>hive</module>
    <module>iceberg</module>
    <module>jdbc</module>
    <module>synapse</module>
    <module>count</module>
    <module>convert</module>
    <module>diff</module>
    <module>refresh</module>
    <module>check</module>
    <module>load</module>
    <module>describe</module>
    <module>notify</module>
    <module>sql</module>
    <module>testkit</module>
    <module>example</module>
  </modules>

  <dependencies>
    <dependency>
      <groupId>io.tablewright</groupId>
      <artifactId>tablewright-api</artifactId>
    </dependency>
  </dependencies>
</project>
