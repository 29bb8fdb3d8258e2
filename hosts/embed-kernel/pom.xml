<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.warpbay</groupId>
    <artifactId>warpbay-parent</artifactId>
    <version>1.1.0</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>warpbay-embed-kernel</artifactId>
  <description>Adds kernels written in Java to an embedded Warpbay.</description>

  <dependencies>
    <dependency>
      <groupId>io.warpbay</groupId>
      <artifactId>warpbay-embed</artifactId>
    </dependency>
    <dependency>
      <groupId>io.warpbay</groupId>
      <artifactId>warpbay-kernel</artifactId>
      <scope>provided</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
        <executions>
          <execution>
            <id>nest-bundles</id>
            <phase>prepare-package</phase>
            <goals>
              <goal>copy-dependencies</goal>
            </goals>
            <configuration>
              <outputDirectory>${project.build.outputDirectory}/io/warpbay/embed/kernel</outputDirectory>
              <stripVersion>true</stripVersion>
              <overWriteReleases>true</overWriteReleases>
              <overWriteSnapshots>true</overWriteSnapshots>
              <includeArtifactIds>warpbay-kernel</includeArtifactIds>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <groupId>org.codehaus.mojo</groupId>
        <artifactId>exec-maven-plugin</artifactId>
        <executions>
          <execution>
            <id>bill-of-materials</id>
            <phase>prepare-package</phase>
          </execution>
        </executions>
        <dependencies>
          <dependency>
            <groupId>io.warpbay</groupId>
            <artifactId>warpbay-supply-chain</artifactId>
            <version>${project.version}</version>
          </dependency>
        </dependencies>
      </plugin>
    </plugins>
  </build>
</project>
