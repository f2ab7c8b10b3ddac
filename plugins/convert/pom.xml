<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.tablewright</groupId>
    <artifactId>tablewright-plugins</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>tablewright-convert</artifactId>
  <description>The convert task.</description>

  <dependencies>
    <dependency>
      <groupId>io.tablewright</groupId>
      <artifactId>tablewright-support</artifactId>
      <version>${project.version}</version>
    </dependency>
  </dependencies>
</project>
