package lamina.workbench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import lamina.Chromium;
import lamina.cli.Run;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Prints how long the page takes to answer, as timed within Chromium. It is no part of the tests. Run it with {@code mvn
 * -Dquick test -Dtest=WorkbenchBenchmark}, and {@code -Dtable=FILE} for a table other than generated loans.
 */
class WorkbenchBenchmark {
    private static final int WARMING = 3;
    private static final int TRIES = 9;

    /** Acts, and waits until the frame after each of some conditions first holds. */
    private static final String TIMER = """
            const done = arguments[0], $ = (selector) => document.querySelector(selector), times = [];
            const editor = $('.CodeMirror').CodeMirror, says = (selector, words) => $(selector)?.textContent.includes(words);
            const enter = (field, value, event) => { $(field).value = value; $(field).dispatchEvent(new Event(event)); };
            const start = performance.now();
            %s;
            (async () => {
              for (const holds of [%s]) {
                while (!holds()) await new Promise((resume) => setTimeout(resume, 8));
                await new Promise(requestAnimationFrame);
                times.push(Math.round(performance.now() - start));
              }
              done(times);
            })();""";

    @TempDir
    Path folder;

    private Page page;

    @BeforeEach
    void start() {
        page = new Page(Chromium.start(1366, 900).orElseThrow(() -> new IllegalStateException(Chromium.ABSENT)));
        page.browser().manage().timeouts().scriptTimeout(Duration.ofSeconds(Served.PATIENCE_SECONDS));
    }

    @AfterEach
    void stop() {
        page.browser().quit();
    }

    /** In the action and the conditions, an at sign stands for the number of the try. */
    private void time(String action, String conditions, String... labels) {
        List<List<?>> tries = new ArrayList<>();
        for (int number = 1; number <= WARMING + TRIES; number++) {
            String script = TIMER.formatted(action, conditions).replace("@", Integer.toString(number));
            tries.add((List<?>) page.browser().executeAsyncScript(script));
        }
        for (int at = 0; at < labels.length; at++) {
            int place = at;
            List<Long> times = tries.stream()
                    .skip(WARMING)
                    .map(each -> (Long) each.get(place))
                    .sorted()
                    .toList();
            System.out.printf(
                    "%-45s median %5d ms, from %d to %d%n",
                    labels[at], times.get(TRIES / 2), times.get(0), times.get(TRIES - 1));
        }
    }

    private Served open(String table) throws IOException {
        Files.writeString(folder.resolve("data.csv"), table);
        Files.writeString(
                folder.resolve("mine.drl"),
                "rule \"Short\" when $c : Candidate(arity > 3) then insert(new Veto($c, \"long\")); end\n");
        Served served = new Served(folder, "data.csv", "--rules", "mine.drl");
        page.browser().get(served.address + "#knowledge");
        page.sees("#check", "No mistakes");
        return served;
    }

    private void timeMistakes(String label) {
        String second = "editor.replaceRange('rule \"Try @\" when then %s end', {line: 1, ch: 0}, {line: 9, ch: 0})";
        time(
                second.formatted("insert(new Forbid(\"no@\"));"),
                "() => says('.mistake-words', '\"no@\"')",
                label + "a wrong column is marked");
        time(
                second.formatted("insert(new Forbid@(\"a\"));"),
                "() => says('.mistake-words', 'Forbid@')",
                label + "a wrong fact is marked");
    }

    @Test
    void typingAndLearning() throws IOException {
        String file = System.getProperty("table", "");
        try (Served served = open(
                file.isEmpty()
                        ? Run.lamina("generate", "loans", "--rows", 1000).ok()
                        : Files.readString(Path.of(file)))) {
            System.out.println(served.call("table").path("rows") + " rows");
            timeMistakes("");
            page.turnTo("features");
            // Each run has new rules to compile.
            time(
                    "editor.replaceRange('// @', {line: 1, ch: 0}, {line: 9, ch: 0}); $('#learn').click()",
                    "() => $('#accepted li') || ($('.running') && $('.list') && says('.running', 'found')) || says('#status', 'Run @'),"
                            + "() => ($('.list') && says('.running', 'found')) || says('#status', 'Run @'), () => says('#status', 'Run @')",
                    "Learn: the first features",
                    "Learn: all features, with their pictures",
                    "Learn: the estimate");
        }
    }

    @Test
    void twoThousandColumns() throws IOException {
        try (Served served = open(Run.lamina("generate", "table", "--columns", 2000, "--rows", 1000)
                .ok())) {
            System.out.println(served.call("table").path("columns").size() + " columns");
            timeMistakes("wide: ");
            page.turnTo("data");
            page.sees(".pages", "1 to 50");
            time("$('#later').click()", "() => says('.pages', (@ * 50 + 1) + ' to')", "wide: the next page");
            time(
                    "enter('#filter', 'c1@', 'input')",
                    "() => $('#columns tbody th').textContent === 'c1@'",
                    "wide: a column is found");
            time(
                    "$('dialog').close(); $('#columns button').click()",
                    "() => $('dialog[open]')",
                    "wide: knowledge is offered");
        }
    }
}
