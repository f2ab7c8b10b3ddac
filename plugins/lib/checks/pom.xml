<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.tablewright</groupId>
    <artifactId>tablewright-lib</artifactId>
    <version>0.2.0-SNAPSHOT</version>
  </parent>

  <artifactId>tablewright-lib-checks</artifactId>
  <description>Checks of a table: keys, SQL, and the rules of a data contract.</description>

  <dependencies>
    <dependency>
      <groupId>io.tablewright</groupId>
      <artifactId>tablewright-lib-batch</artifactId>
    </dependency>
    <dependency>
      <groupId>io.tablewright</groupId>
      <artifactId>tablewright-lib-text</artifactId>
    </dependency>
    <dependency>
      <groupId>io.tablewright</groupId>
      <artifactId>tablewright-lib-shuffle</artifactId>
    </dependency>
    <dependency>
      <groupId>com.fasterxml.jackson.core</groupId>
      <artifactId>jackson-databind</artifactId>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.apache.hadoop</groupId>
      <artifactId>hadoop-client-api</artifactId>
      <scope>provided</scope>
    </dependency>
  </dependencies>
</project>
