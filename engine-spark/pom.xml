<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.kindling</groupId>
    <artifactId>kindling</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>engine-spark</artifactId>
  <description>Optional: runs a session's DataFrames and RDDs on Apache Spark.</description>

  <properties>
    <module.name>dev.kindling.spark</module.name>
    <excludedGroups>cluster</excludedGroups>
  </properties>

  <dependencies>
    <!-- First, so that the tests get Spark's versions of the libraries that both use, as under spark-submit. -->
    <dependency>
      <groupId>org.apache.spark</groupId>
      <artifactId>spark-sql_2.13</artifactId>
      <version>4.3.0</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>dev.kindling</groupId>
      <artifactId>engine-api</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>com.h2database</groupId>
      <artifactId>h2</artifactId>
      <version>2.5.252</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
      </plugin>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <configuration>
          <!-- Spark needs the packages opened. The runs are too short for the optimizing compiler to pay. -->
          <argLine>--add-opens=java.base/java.nio=ALL-UNNAMED --add-opens=java.base/java.lang.invoke=ALL-UNNAMED
            --add-opens=java.base/sun.nio.ch=ALL-UNNAMED --add-opens=java.base/sun.util.calendar=ALL-UNNAMED
            -XX:TieredStopAtLevel=1 -XX:ReservedCodeCacheSize=256m</argLine>
        </configuration>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <profile>
      <!-- Also tests on a standalone master and two workers, as processes on loopback. -->
      <id>spark-cluster</id>
      <properties>
        <excludedGroups>none</excludedGroups>
      </properties>
    </profile>
  </profiles>
</project>
