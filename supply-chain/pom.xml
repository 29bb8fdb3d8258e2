<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.warpbay</groupId>
    <artifactId>warpbay-parent</artifactId>
    <version>1.1.0</version>
  </parent>

  <artifactId>warpbay-supply-chain</artifactId>
  <description>The build's tool for bills of materials and third parties' notices. It never ships.</description>

  <dependencies>
    <dependency>
      <groupId>org.cyclonedx</groupId>
      <artifactId>cyclonedx-core-java</artifactId>
      <version>12.2.0</version>
    </dependency>
  </dependencies>
</project>
