<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.tablewright</groupId>
    <artifactId>tablewright-plugins</artifactId>
    <version>0.2.0-SNAPSHOT</version>
  </parent>

  <artifactId>tablewright-notify</artifactId>
  <description>The notify task.</description>

  <dependencies>
    <dependency>
      <groupId>io.tablewright</groupId>
      <artifactId>tablewright-support</artifactId>
    </dependency>
    <dependency>
      <groupId>com.fasterxml.jackson.core</groupId>
      <artifactId>jackson-databind</artifactId>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>io.tablewright</groupId>
      <artifactId>tablewright-test-support</artifactId>
      <type>test-jar</type>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
