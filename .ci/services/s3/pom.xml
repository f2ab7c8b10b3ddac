<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>io.tablewright</groupId>
  <artifactId>tablewright-test-s3</artifactId>
  <version>0</version>
  <packaging>pom</packaging>
  <description>An S3 server, and the two jars that a user adds for s3a://.</description>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
        <version>3.8.1</version>
        <configuration>
          <stripVersion>true</stripVersion>
          <stripClassifier>true</stripClassifier>
          <outputDirectory>${project.build.directory}</outputDirectory>
          <artifactItems>
            <artifactItem>
              <groupId>org.gaul</groupId>
              <artifactId>s3proxy</artifactId>
              <version>2.6.0</version>
              <classifier>jar-with-dependencies</classifier>
            </artifactItem>
            <artifactItem>
              <groupId>org.apache.hadoop</groupId>
              <artifactId>hadoop-aws</artifactId>
              <version>3.3.4</version>
            </artifactItem>
            <artifactItem>
              <groupId>com.amazonaws</groupId>
              <artifactId>aws-java-sdk-bundle</artifactId>
              <version>1.12.262</version>
            </artifactItem>
          </artifactItems>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
