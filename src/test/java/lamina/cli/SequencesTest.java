package lamina.cli;

import static lamina.Planted.DNA;
import static lamina.Planted.PROTEIN;
import static lamina.Planted.letters;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import lamina.Planted;
import lamina.model.file.ModelFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Sequences from the file to the report, as a user meets them. */
class SequencesTest {
    private static final BiFunction<Random, Boolean, String> GAPPED =
            (random, yes) -> letters(random, DNA, 40, yes ? "TGTA.ATA" : "");

    @TempDir
    Path folder;

    private Path file(String name, String text) throws IOException {
        return Files.writeString(folder.resolve(name), text);
    }

    private Path model() {
        return folder.resolve("model.json");
    }

    private Run learn(BiFunction<Random, Boolean, String> sequence, String... facts) throws IOException {
        Path rules = file(
                "known.drl",
                Arrays.stream(facts)
                        .map(fact -> "insert(new " + fact + ");")
                        .collect(Collectors.joining(" ", "rule \"known\" when then ", " end")));
        return Run.lamina(Stream.concat(
                        Stream.<Object>of(
                                "learn",
                                file("rows.csv", Planted.csv(160, sequence)),
                                "--sequence",
                                "seq",
                                "--effort",
                                "quick",
                                "--out",
                                model()),
                        facts.length == 0 ? Stream.empty() : Stream.of("--rules", rules))
                .toArray());
    }

    private List<String> predict(String... sequences) throws IOException {
        return Run.lamina("predict", model(), file("new.csv", "seq\n" + String.join("\n", sequences) + "\n"))
                .ok()
                .lines()
                .skip(1)
                .toList();
    }

    @Test
    void twoSitesCountThoughNoTrainingRowHadMoreThanOne() throws IOException {
        Path rows = file("rows.csv", Planted.csv(200, GAPPED));
        Path rules = file("known.drl", "rule \"known\" when then insert(new Motif(\"pum\", \"TGTANATA\")); end");
        Run.lamina("learn", rows, "--sequence", "seq", "--rules", rules, "--out", model())
                .ok();
        List<String> predicted = predict("CCTGTACATACC", "CCTGTACATACCTGTACATACC", "CCCCCCCCCCCC");
        assertThat(predicted).extracting(line -> line.split(",")[0]).containsExactly("yes", "yes", "no");
    }

    @Test
    void aSequenceTooShortForAWeightedMotifIsReported() throws IOException {
        BiFunction<Random, Boolean, String> blurred = (random, yes) -> {
            char[] site = "GATTACAGGCTC".toCharArray();
            random.ints(3, 0, site.length).forEach(place -> site[place] = DNA.charAt(random.nextInt(4)));
            return letters(random, DNA, 40, yes ? new String(site) : "");
        };
        Run.lamina("learn", file("rows.csv", Planted.csv(600, blurred)), "--sequence", "seq", "--out", model())
                .ok();
        assertThat(Run.lamina("predict", model(), file("short.csv", "seq\nACG\n"))
                        .err())
                .contains("is shorter than a motif");
        assertThat(Run.lamina("predict", model(), file("long.csv", "seq\n" + "ACGT".repeat(10) + "\n"))
                        .err())
                .doesNotContain("shorter");
    }

    @Test
    void aFileForEachClassGivesAMotifThatIsShownMarkedDrawnAndExported() throws IOException {
        Random random = new Random(1);
        Function<Boolean, String> records =
                yes -> Stream.generate(() -> ">r from the lab\n" + GAPPED.apply(random, yes) + "\n")
                        .limit(80)
                        .collect(Collectors.joining());
        Path bound = file("bound.fa", records.apply(true));
        Path free = file("free.fasta", records.apply(false));
        assertThat(Run.lamina("learn", bound, free, "--out", model()).ok())
                .contains("bound, free", "1 feature", "TGTA.ATA");
        assertThat(Run.lamina("evaluate", model(), bound, free).ok()).containsPattern("accuracy +1\\.0000");
        Path late = file("late.fa", ">x\n" + "C".repeat(1_000_000) + "uguaaaua\n");
        assertThat(Run.lamina("predict", model(), late).ok()).contains("\nbound,0.9");
        Path one = file("one.fa", ">x\nCCCTGTAAATAGG\n");
        assertThat(Run.lamina("why", model(), "--row", 1, one).ok()).contains("at 4-11: CCC<TGTAAATA>GG");
        assertThat(Run.lamina("why", model(), "--row", 1, one, "--json").ok()).contains("\"sites\"", "TGTAAATA");
        assertThat(Run.lamina("why-not", model(), bound, free, "sequence").ok()).contains("read by f1");
        assertThat(Run.lamina("export", model(), "--to", "meme").ok())
                .contains("MOTIF f1 TGTA.ATA", "w= 8", "0.250000  0.250000");
        assertThat(Run.lamina("export", model(), "--to", "sql").refusal()).contains("--to drl");
        Run.lamina("report", model(), bound, free, "--out", folder.resolve("report.html"))
                .ok();
        assertThat(folder.resolve("report.html")).content().contains("Sequence logo of TGTA.ATA", "80 of 80 in");
        Path next = folder.resolve("next.json");
        assertThat(Run.lamina(
                                "update",
                                model(),
                                file("bound.fa", records.apply(true)),
                                file("free.fa", records.apply(false)),
                                "--out",
                                next)
                        .ok())
                .contains("320 rows", "TGTA.ATA");
        assertThat(Run.lamina("learn", bound, file("rows.csv", "a,y\n1,p\n")).refusal())
                .contains("rows.csv", "no FASTA record");
        assertThat(Run.lamina("learn", free, folder.resolve("free.fa")).refusal())
                .contains("both be the class \"free\"");
    }

    @Test
    void setsOfLettersAndAnEndAreFound() throws IOException {
        assertThat(learn((random, yes) -> letters(
                                random,
                                PROTEIN,
                                20 + random.nextInt(9),
                                yes ? random.nextBoolean() ? "N.SC" : "N.TC" : ""))
                        .ok())
                .contains("N.[ST]C");
        assertThat(learn((random, yes) -> letters(random, DNA, 40 + random.nextInt(30), "")
                                + letters(random, DNA, 3, yes ? "CCA" : ""))
                        .ok()
                        .replaceAll("\\s+", " "))
                .contains("CCA in the last 3 letters");
    }

    @Test
    void theReverseComplementCanBeMadeAnInvariant() throws IOException {
        learn(GAPPED, "Invariant(\"reverse complement\")").ok();
        assertThat(predict("GGTGTACATACC", "GGTATGTACACC"))
                .allMatch(row -> row.startsWith("yes"))
                .containsOnly(predict("GGTGTACATACC").get(0));
        assertThat(learn((random, yes) -> letters(random, PROTEIN, 9, ""), "Invariant(\"reverse complement\")")
                        .refusal())
                .contains("only DNA or RNA");
    }

    @Test
    void knownMotifsAndExpressionsAreColumns() throws IOException {
        assertThat(learn(
                                GAPPED,
                                "Motif(\"pumilio\", \"UGUANAUA\")",
                                "Derived(\"gc\", \"count(seq, '[^AT]') / length(seq)\")")
                        .ok())
                .contains("adds: the motif \"pumilio\"", "explained: the derived column \"gc\"");
        assertThat(learn(GAPPED, "Motif(\"m\", \"TG+\")").refusal()).contains("known.drl:1", "\"+\" is out of place");
        assertThat(learn(GAPPED, "Motif(\"m\", \"TGE\")").refusal()).contains("no IUPAC code");
        assertThat(learn(GAPPED, "Derived(\"n\", \"length(seq_1)\")").refusal()).contains("\"seq_1\" is none");
        assertThat(learn(GAPPED, "Prefer(\"seq\")").refusal()).contains("is a sequence");
    }

    @Test
    void noMotifGetsRoundAForbiddenPlaceNorAPlaceRoundAForbiddenSequence() throws IOException {
        BiFunction<Random, Boolean, String> start =
                (random, yes) -> letters(random, DNA, 4, yes ? "GATT" : "") + letters(random, DNA, 4, "");
        learn(start, "Forbid(\"seq_3\")").ok();
        assertThat(ModelFile.load(model()).columns()).contains("seq_1").doesNotContain("seq", "seq_3");
        learn(start, "Forbid(\"seq\")").ok();
        assertThat(ModelFile.load(model()).columns()).isEmpty();
    }
}
