<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.tablewright</groupId>
    <artifactId>tablewright-plugins</artifactId>
    <version>0.2.0-SNAPSHOT</version>
  </parent>

  <artifactId>tablewright-diff</artifactId>
  <description>The diff task.</description>

  <dependencies>
    <dependency>
      <groupId>io.tablewright</groupId>
      <artifactId>tablewright-support</artifactId>
    </dependency>

    <!-- Spark brings these. -->
    <dependency>
      <groupId>org.apache.commons</groupId>
      <artifactId>commons-lang3</artifactId>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.apache.hadoop</groupId>
      <artifactId>hadoop-client-api</artifactId>
      <scope>provided</scope>
    </dependency>

    <dependency>
      <groupId>io.tablewright</groupId>
      <artifactId>tablewright-test-support</artifactId>
      <type>test-jar</type>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>io.tablewright</groupId>
      <artifactId>tablewright-parquet</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>io.tablewright</groupId>
      <artifactId>tablewright-delta</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>io.tablewright</groupId>
      <artifactId>tablewright-files</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>io.tablewright</groupId>
      <artifactId>tablewright-convert</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>io.delta</groupId>
      <artifactId>${delta.artifact}</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
