<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.warpbay</groupId>
    <artifactId>warpbay-embed-libraries</artifactId>
    <version>1.1.0</version>
    <relativePath>../../embed-parent/pom.xml</relativePath>
  </parent>

  <artifactId>warpbay-embed-openblas</artifactId>
  <description>Adds the OpenBLAS bundle to an embedded Warpbay.</description>

  <properties>
    <library>openblas</library>
  </properties>

  <dependencies>
    <dependency>
      <groupId>io.warpbay</groupId>
      <artifactId>warpbay-openblas</artifactId>
      <scope>provided</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
        <executions>
          <execution>
            <!-- Before the tests, which start the bundle. -->
            <id>nest-bundle</id>
            <phase>process-resources</phase>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <groupId>org.codehaus.mojo</groupId>
        <artifactId>exec-maven-plugin</artifactId>
      </plugin>
    </plugins>
  </build>
</project>
