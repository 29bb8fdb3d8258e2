<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.warpbay</groupId>
    <artifactId>warpbay-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>warpbay-system</artifactId>
  <description>Tests of the built product as a whole: commands, diagnoses, kernels, docs and architecture.</description>

  <dependencies>
    <dependency>
      <groupId>io.warpbay</groupId>
      <artifactId>warpbay-cli</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>io.warpbay</groupId>
      <artifactId>warpbay-stand-in</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>com.tngtech.archunit</groupId>
      <artifactId>archunit</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.apache.commons</groupId>
      <artifactId>commons-compress</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.tukaani</groupId>
      <artifactId>xz</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>io.warpbay</groupId>
      <artifactId>warpbay-common</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
