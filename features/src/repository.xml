<?xml version="1.0" encoding="UTF-8"?>
<assembly xmlns="http://maven.apache.org/ASSEMBLY/2.2.0">
  <id>repository</id>
  <formats>
    <format>zip</format>
  </formats>
  <baseDirectory>warpbay-${project.version}-repository</baseDirectory>
  <fileSets>
    <fileSet>
      <directory>target/repository</directory>
      <outputDirectory/>
      <fileMode>0644</fileMode>
    </fileSet>
  </fileSets>
</assembly>
