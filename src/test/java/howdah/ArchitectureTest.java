package howdah;

import static com.tngtech.archunit.base.DescribedPredicate.not;
import static com.tngtech.archunit.core.domain.JavaAccess.Predicates.target;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.assignableTo;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.type;
import static com.tngtech.archunit.core.domain.properties.HasName.Predicates.name;
import static com.tngtech.archunit.core.domain.properties.HasOwner.Predicates.With.owner;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.fields;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import howdah.engine.expression.Projection;
import howdah.engine.expression.RowFilter;
import howdah.engine.pass.ReduceStep;
import howdah.engine.pass.Shuffle;
import howdah.work.Leased;
import jakarta.persistence.Basic;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.jboss.resteasy.reactive.RestQuery;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
  private static final JavaClasses SOURCE =
      new ClassFileImporter().importPath("target/classes/howdah");

  private static final String[] JOB_JAR = {"howdah.task..", "howdah.format..", "howdah.engine.."};

  /** From the top. A package may use those on the floors below it, and no other. */
  private static final List<List<String>> FLOORS =
      List.of(
          List.of("job", "status"),
          List.of("table"),
          List.of("jobtype"),
          List.of("dataset", "publish", "webhook"),
          List.of("warehouse"),
          List.of("read", "result", "sql"),
          List.of("program"),
          List.of("run"),
          List.of("storage"),
          List.of("http"),
          List.of("work"),
          List.of("hadoop", "admission"),
          List.of("error"),
          List.of("settings", "text"),
          List.of("task"),
          List.of("format"),
          List.of("engine"));

  @Test
  void packagesUseOnlyTheFloorsBelowThem() {
    List<String> atOrAbove = new ArrayList<>();
    for (List<String> floor : FLOORS) {
      atOrAbove.addAll(floor);
      for (String name : floor) {
        String[] forbidden =
            atOrAbove.stream()
                .filter(other -> !other.equals(name))
                .map(other -> "howdah." + other + "..")
                .toArray(String[]::new);
        noClasses()
            .that()
            .resideInAPackage("howdah." + name + "..")
            .should()
            .dependOnClassesThat()
            .resideInAnyPackage(forbidden)
            .check(SOURCE);
      }
    }
    classes()
        .that()
        .resideOutsideOfPackage("howdah")
        .should()
        .resideInAnyPackage(
            atOrAbove.stream().map(name -> "howdah." + name + "..").toArray(String[]::new))
        .check(SOURCE);
  }

  @Test
  void noPackagesUseEachOther() {
    slices().matching("howdah.(**)").should().beFreeOfCycles().check(SOURCE);
  }

  @Test
  void theJobJarKnowsNothingOfTheService() {
    noClasses()
        .that()
        .resideInAnyPackage(JOB_JAR)
        .should()
        .dependOnClassesThat(
            resideInAPackage("howdah..")
                .and(not(resideInAnyPackage(JOB_JAR)))
                .or(
                    resideInAnyPackage(
                        "io.quarkus..",
                        "io.smallrye..",
                        "io.vertx..",
                        "jakarta..",
                        "org.eclipse.microprofile..",
                        "org.hibernate..")))
        .check(SOURCE);
  }

  @Test
  void onlyResourcesKnowHttp() {
    String[] http = {
      "howdah.http..", "io.vertx..", "io.netty..", "jakarta.ws.rs..", "org.jboss.resteasy.."
    };

    noClasses()
        .that()
        .resideOutsideOfPackages("howdah", "howdah.http..")
        .and()
        .haveNameNotMatching(".*Resource(\\$.*)?")
        .should()
        // A resource's query parameters are plain values, which only an annotation ties to HTTP.
        .dependOnClassesThat(
            resideInAnyPackage(http)
                .and(not(type(RestQuery.class)))
                .and(not(resideInAPackage("howdah.http.paging"))))
        .check(SOURCE);
  }

  @Test
  void onlyAJobChangesItself() {
    noClasses()
        .that()
        .doNotHaveFullyQualifiedName("howdah.job.Job")
        .should()
        .setFieldWhere(target(owner(name("howdah.job.Job"))))
        .check(SOURCE);
  }

  @Test
  void aListInARowIsSavedWheneverItChanges() {
    fields()
        .that()
        .areDeclaredInClassesThat()
        .areAssignableTo(Leased.class)
        .and()
        .areNotStatic()
        .and()
        .haveRawType(assignableTo(Collection.class))
        .should()
        .beAnnotatedWith(Basic.class)
        .because("Hibernate otherwise notices only a change of its size")
        .check(SOURCE);
  }

  @Test
  void theServiceRunsNoPass() {
    noClasses()
        .that()
        .resideOutsideOfPackages(JOB_JAR)
        .should()
        .dependOnClassesThat()
        .belongToAnyOf(Projection.class, RowFilter.class, Shuffle.class, ReduceStep.class)
        .check(SOURCE);
  }

  @Test
  void theEngineNeedsOnlyTheJdkHadoopAndSomeLibrariesThatTheJobJarCarries() {
    classes()
        .that()
        .resideInAPackage("howdah.engine..")
        .should()
        .onlyDependOnClassesThat()
        .resideInAnyPackage(
            "",
            "howdah.engine..",
            "java..",
            "org.apache.hadoop..",
            "com.google.re2j..",
            "com.fasterxml.jackson.core..",
            "org.apache.commons.io.function..",
            "org.apache.commons.lang3..",
            "ch.obermuhlner.math.big..",
            "org.jspecify..")
        .check(SOURCE);
  }

  @Test
  void theLibrariesThatHadoopAlsoHasAreRenamedInTheJobJar() throws IOException {
    try (ZipFile jar = new ZipFile("target/classes/jars/howdah-job.jar")) {
      assertThat(jar.stream().map(ZipEntry::getName))
          .contains("howdah/shaded/com/fasterxml/jackson/core/JsonParser.class")
          .noneMatch(
              name ->
                  name.matches(
                      "(com/fasterxml|org/apache/(commons|hadoop)|com/google/protobuf|io/airlift)/.*\\.class"));
    }
  }

  @Test
  void theJobJarRunsOnJava8() throws IOException {
    try (ZipFile jar = new ZipFile("target/classes/jars/howdah-job.jar")) {
      List<? extends ZipEntry> classes =
          jar.stream().filter(entry -> entry.getName().endsWith(".class")).toList();
      assertThat(classes)
          .extracting(ZipEntry::getName)
          .contains("com/google/re2j/Pattern.class", "howdah/task/yarn/PassMapper.class");
      for (ZipEntry entry : classes) {
        assertThat(jar.getInputStream(entry).readAllBytes()[7])
            .as(entry.getName())
            .isLessThanOrEqualTo((byte) 52);
      }
    }
  }
}
