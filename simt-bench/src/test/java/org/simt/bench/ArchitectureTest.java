package org.simt.bench;

import static com.tngtech.archunit.core.domain.JavaCall.Predicates.target;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.simpleName;
import static com.tngtech.archunit.core.domain.properties.HasName.Predicates.nameMatching;
import static com.tngtech.archunit.core.domain.properties.HasOwner.Predicates.With.owner;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.GeneralCodingRules.ACCESS_STANDARD_STREAMS;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.Dependency;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.junit.jupiter.api.Test;

/** The arrows of {@code docs/architecture.md}, which {@code arrows.txt} states in full. */
final class ArchitectureTest {
  private static final String ROOT = "org.simt";

  private static final JavaClasses CLASSES =
      new ClassFileImporter()
          .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
          .withImportOption(location -> !location.contains("jmh_generated"))
          .importPackages(ROOT);

  /** An import that is not in the table fails, and so does an arrow that nothing uses. */
  @Test
  void importsAreExactlyTheStatedArrows() throws IOException {
    Map<Arrow, String> found = new HashMap<>();
    for (JavaClass type : CLASSES) {
      for (Dependency dependency : type.getDirectDependenciesFromSelf()) {
        String from = type.getPackageName();
        String to = dependency.getTargetClass().getBaseComponentType().getPackageName();
        if (to.startsWith(ROOT) && !to.equals(from)) {
          found.put(Arrow.between(from, to), dependency.getDescription());
        }
      }
    }
    List<Arrow> stated = statedArrows();
    assertThat(stated).filteredOn(arrow -> !found.containsKey(arrow)).as("unused arrows").isEmpty();
    stated.forEach(found::remove);
    assertThat(found).as("imports that arrows.txt does not allow").isEmpty();
  }

  @Test
  void everyArrowPointsDownTheTable() throws IOException {
    List<Arrow> stated = statedArrows();
    List<String> order = stated.stream().map(Arrow::from).toList();
    assertThat(stated)
        .isNotEmpty()
        .filteredOn(arrow -> order.subList(0, order.indexOf(arrow.from())).contains(arrow.to()))
        .isEmpty();
  }

  @Test
  void theLeavesKnowOnlyThemselves() {
    for (String leaf : List.of("org.simt.memory..", "org.simt.scheduler..")) {
      classes()
          .that()
          .resideInAPackage(leaf)
          .should()
          .onlyDependOnClassesThat()
          .resideInAnyPackage(leaf, "java..", "org.jspecify..")
          .check(CLASSES);
    }
  }

  @Test
  void builtInPoliciesUseOnlyWhatAUsersPolicyCan() {
    classes()
        .that()
        .resideInAPackage("..builtin")
        .should()
        .onlyDependOnClassesThat()
        .resideInAnyPackage(
            "..builtin",
            "org.simt.*.policy",
            "org.simt.scheduler.warp",
            "org.simt.scheduler.path",
            "org.simt.scheduler.block",
            "org.simt.scheduler.occupancy",
            "java..",
            "org.jspecify..")
        .check(CLASSES);
  }

  /** With no text of an opcode to be had, a pass has to ask its table or switch on it. */
  @Test
  void noPassSeesAnOpcodeAsText() {
    noClasses()
        .that()
        .resideOutsideOfPackage("org.simt.execute.isa..")
        .should()
        .callMethodWhere(
            target(owner(simpleName("Opcode")))
                .and(target(nameMatching("name|toString|valueOf|word|selector"))))
        .check(CLASSES);
  }

  @Test
  void onlyTheAssertionsNeedAssertJ() {
    noClasses()
        .that()
        .resideOutsideOfPackage("org.simt.testing..")
        .should()
        .dependOnClassesThat()
        .resideInAPackage("org.assertj..")
        .check(CLASSES);
  }

  @Test
  void theLibraryNeverPrints() {
    noClasses()
        .that()
        .resideOutsideOfPackage("org.simt.bench..")
        .should(ACCESS_STANDARD_STREAMS)
        .check(CLASSES);
  }

  @Test
  void everyPackageSaysWhatItDoes() {
    Set<String> packages = new TreeSet<>();
    CLASSES.forEach(type -> packages.add(type.getPackageName()));
    assertThat(packages).allMatch(name -> CLASSES.contain(name + ".package-info"));
  }

  private static List<Arrow> statedArrows() throws IOException {
    List<Arrow> arrows = new ArrayList<>();
    String parent = ROOT;
    for (String line : Files.readAllLines(Path.of("src/test/resources/arrows.txt"))) {
      List<String> words = List.of(line.strip().split(" +", -1));
      if (line.startsWith(ROOT)) {
        parent = line;
      } else if (line.startsWith(" ")) {
        for (String target : words.subList(2, words.size())) {
          arrows.add(new Arrow(child(parent, words.get(0)), child(parent, target)));
        }
      }
    }
    return arrows;
  }

  private static String child(String parent, String name) {
    return parent + "." + name;
  }

  /** Joins two children of one package. The child named "*" is that package's own classes. */
  private record Arrow(String from, String to) {
    static Arrow between(String importer, String imported) {
      String[] from = child(importer, "*").split("\\.", -1);
      String[] to = child(imported, "*").split("\\.", -1);
      int depth = Arrays.mismatch(from, to) + 1;
      return new Arrow(
          String.join(".", Arrays.copyOf(from, depth)), String.join(".", Arrays.copyOf(to, depth)));
    }
  }
}
