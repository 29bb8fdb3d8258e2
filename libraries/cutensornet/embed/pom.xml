<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.warpbay</groupId>
    <artifactId>warpbay-embed-libraries</artifactId>
    <version>1.1.0</version>
    <relativePath>../../embed-parent/pom.xml</relativePath>
  </parent>

  <artifactId>warpbay-embed-cutensornet</artifactId>
  <description>Adds the cuTensorNet bundle to an embedded Warpbay.</description>

  <properties>
    <library>cutensornet</library>
  </properties>

  <dependencies>
    <dependency>
      <groupId>io.warpbay</groupId>
      <artifactId>warpbay-cutensornet</artifactId>
      <scope>provided</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
      </plugin>
      <plugin>
        <groupId>org.codehaus.mojo</groupId>
        <artifactId>exec-maven-plugin</artifactId>
      </plugin>
    </plugins>
  </build>
</project>
