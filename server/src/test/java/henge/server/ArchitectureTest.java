package henge.server;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.Architectures.layeredArchitecture;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/// Holds the boundaries between modules and packages.
class ArchitectureTest {
    private static final JavaClasses CLASSES = new ClassFileImporter()
            .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
            .importPackages("henge");

    @Test
    void eachModuleKnowsOnlyThoseBelowIt() {
        layeredArchitecture()
                .consideringOnlyDependenciesInLayers()
                .layer("segment")
                .definedBy("henge.segment..")
                .layer("query")
                .definedBy("henge.query..")
                .layer("ingest")
                .definedBy("henge.ingest..")
                .layer("server")
                .definedBy("henge.server..")
                .whereLayer("server")
                .mayNotBeAccessedByAnyLayer()
                .whereLayer("ingest")
                .mayOnlyBeAccessedByLayers("server")
                .whereLayer("query")
                .mayOnlyBeAccessedByLayers("ingest", "server")
                .check(CLASSES);
    }

    @ParameterizedTest
    @ValueSource(strings = {"segment", "query", "ingest", "server"})
    void packagesFormNoCycles(String module) {
        slices().matching("henge." + module + ".(*)..")
                .should()
                .beFreeOfCycles()
                .check(CLASSES);
    }

    @ParameterizedTest
    @CsvSource({
        "io.netty.., henge.server.[http|pg]..",
        "picocli.., henge.server.cli..",
        "org.jline.., henge.server.cli..",
        "org.sqlite.., henge.ingest.catalog..",
        "org.antlr.., henge.query..",
        "jdk.incubator.vector.., henge.segment.simd.."
    })
    void aLibraryStaysBehindOnePackage(String library, String owner) {
        noClasses()
                .that()
                .resideOutsideOfPackage(owner)
                .should()
                .dependOnClassesThat()
                .resideInAPackage(library)
                .check(CLASSES);
    }

    @Test
    void theServerKnowsNothingOfEncodings() {
        noClasses()
                .that()
                .resideInAPackage("henge.server..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("henge.segment.column..", "henge.segment.intern..")
                .check(CLASSES);
    }

    @Test
    void theHttpLayerKnowsNothingOfWhatItServes() {
        noClasses()
                .that()
                .resideInAPackage("henge.server.http..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("henge.segment..", "henge.query..", "henge.ingest..")
                .check(CLASSES);
    }
}
