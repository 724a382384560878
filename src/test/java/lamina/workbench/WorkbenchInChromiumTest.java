package lamina.workbench;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Map;
import lamina.Chromium;
import lamina.cli.Run;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.Keys;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.logging.LogEntry;
import org.openqa.selenium.logging.LogType;

/** Skipped without {@code chromium} and {@code chromedriver} on the PATH. Leaves screenshots in target/screenshots. */
class WorkbenchInChromiumTest {
    @TempDir
    static Path folder;

    @TempDir
    static Path elsewhere;

    private static ChromeDriver browser;
    private static Served served;
    private static Page page;

    @BeforeAll
    static void start() throws IOException {
        browser = Chromium.start(1366, 900).orElse(null);
        if (browser != null) {
            served = new Served(folder);
            page = new Page(browser);
            browser.executeCdpCommand(
                    "Browser.setDownloadBehavior", Map.of("behavior", "allow", "downloadPath", elsewhere.toString()));
            browser.get(served.address.toString());
            page.sees("#page-data", "Choose a table to learn from", "up to 1 GB");
            page.look("empty");
        }
    }

    @BeforeEach
    void needsChromium() {
        assumeTrue(browser != null, Chromium.ABSENT);
    }

    @AfterAll
    static void stop() {
        if (browser != null) {
            try {
                assertThat(browser.manage().logs().get(LogType.BROWSER).getAll())
                        .extracting(LogEntry::getMessage)
                        .allMatch(message -> message.contains("409 (Conflict)"));
                served.close();
                page.sees("#problems", "The workbench does not answer");
            } finally {
                served.close();
                browser.quit();
            }
        }
    }

    private static void drop(String name, String table) throws IOException {
        page.turnTo("data");
        page.type("#upload", Files.writeString(elsewhere.resolve(name), table).toString());
        page.sees("#command", "lamina learn " + name);
        page.sees("#page-data h2", " rows, ");
    }

    private static int nextRun() throws IOException {
        return served.call("state").path("runs").size() + 1;
    }

    @Test
    void aTableGoesFromNoKnowledgeToAConstrainedComparedAndTracedModel() throws IOException, InterruptedException {
        drop("loans.csv", Run.lamina("generate", "loans", "--rows", 300).ok());
        page.sees("#columns", "outcome", "late_cards", "median");
        page.click("#more-options");
        page.choose("#option--effort", "quick");
        page.sees("#command", "--effort quick");
        int plain = nextRun();
        page.learn(plain);
        page.sees("#score", "accuracy on new rows");

        addKnowledge();
        page.learn(plain + 1);
        page.sees("#outcomes", "Nothing may read sex", "in run " + (plain + 1), "adds");
        page.look("knowledge");
        trace();
        askWhy();

        page.click("#compare");
        page.sees("#difference", "From run " + plain, "nothing reads \"sex\"");
        page.click("#price");
        page.sees("#prices table", "Nothing may read sex", "never falls as grade grows", "points");
        page.look("runs");
        page.click("#download-model");
        page.click("#download-export");
        Path download = elsewhere.resolve("loans-run-" + (plain + 1) + ".json");
        Path query = elsewhere.resolve("loans-run-" + (plain + 1) + ".sql");
        Page.until(() -> download.toFile().length() > 0 && query.toFile().length() > 0);
        assertThat(download).hasBinaryContent(served.modelOf(page.text("#run-command")));
        assertThat(query)
                .hasContent(Run.lamina("export", download, "--to", "sql").ok());
    }

    private static void addKnowledge() throws IOException {
        page.turnTo("data");
        page.offer("sex", "forbid");
        page.click("#offer-add");
        page.sees("#notice", "Nothing may read sex");
        page.offer("grade", "rising");
        page.choose("#offer-class", "default");
        page.look("offer");
        page.click("#offer-add");
        page.sees("#notice", "default never falls as grade grows");
        page.look("data");

        page.turnTo("knowledge");
        page.sees("#check", "No mistakes in 2 rules");
        page.click(".CodeMirror");
        page.type(".CodeMirror textarea", Keys.chord(Keys.CONTROL, Keys.END));
        page.press(Keys.ENTER, "ru");
        page.sees(".CodeMirror-hints", "rule");
        page.press(Keys.ENTER, "The instalment weighs on the income", Keys.DOWN, Keys.DOWN, Keys.DOWN, "Der");
        page.sees(".CodeMirror-hints", "Derived(name, expression)");
        page.press(Keys.ENTER, "\"burden\", \"amount / months / incme\"");
        page.sees(".mistake", "new Derived(", "Did you mean \"income\"?");
        page.look("mistake");
        page.press(Keys.LEFT, Keys.BACK_SPACE, Keys.BACK_SPACE, "o");
        page.sees(".CodeMirror-hint-active", "income");
        page.press(Keys.ENTER);
        page.sees("#check", "No mistakes in 3 rules");
        assertThat(page.all(".mistake")).isEmpty();
        assertThat(folder.resolve("loans.drl"))
                .content()
                .startsWith("rule \"Nothing may read sex\"\nwhen\nthen\n    insert(new Forbid(\"sex\"));\nend\n\n")
                .contains(
                        "insert(new Order(\"grade\", [\"A\", \"B\", \"C\", \"D\"]));",
                        "\"amount / months / income\"));");
        page.press(Keys.TAB);
        assertThat(page.all(".CodeMirror-focused")).isEmpty();
    }

    private static void trace() throws IOException {
        page.turnTo("features");
        page.sees("#feature", "What predicts");
        assertThat(page.text(".list")).doesNotContain("sex");
        page.look("model");
        page.type(".list a[title*='burden']", Keys.ENTER);
        page.sees(
                "#lineage", "Your rules", "1 Patterns", "2 Classes", "3 Groups", "The instalment weighs on the income");
        assertThat(
                        browser.executeScript(
                                "const card = document.querySelector('#feature .report').shadowRoot;"
                                        + "return [card.querySelectorAll('figure svg').length > 0, card.querySelectorAll('.lineage').length]"))
                .isEqualTo(List.of(true, 0L));
        Page.until(() -> !page.all("#lineage g path").isEmpty());
        page.look("feature");
        page.click(".lane[aria-label='Your rules'] .step");
        page.sees("#fired mark", "rule \"The instalment weighs on the income\"");
        page.look("lineage");
        page.click("#open-rule");
        page.sees(".visited", "rule \"The instalment weighs on the income\"");
    }

    private static void askWhy() throws IOException {
        page.turnTo("why");
        page.type("#why-not-column", "sex", Keys.ENTER, Keys.ENTER);
        page.sees("#why-not-answer", "Refused by rule \"Nothing may read sex\"");
        page.sees("#prediction", "%");
        String before = page.text("#prediction");
        page.sees("#cells label:first-child", "income");
        page.type("#cell-0", Keys.END, Keys.BACK_SPACE);
        page.sees(".prediction", "was " + before);
        assertThat(page.text("#prediction")).isNotEqualTo(before);
        page.look("why");
    }

    @Test
    void namesAndValuesStayText() throws IOException {
        String name = "<img src=x> \"a\\b\" end";
        StringBuilder table = new StringBuilder("\"" + name.replace("\"", "\"\"") + "\",__proto__,</title><u>y\n");
        for (int row = 0; row < 60; row++) {
            table.append(List.of("<script>1</script>", "<em>\\").get(row % 2))
                    .append(',')
                    .append(row % 7)
                    .append(',');
            table.append(row % 2 == 0 ? "<em>yes" : "&amp;no").append('\n');
        }
        drop("odd.csv", table.toString());
        page.sees("#columns", name, "<script>1</script>", "&amp;no");
        page.click("#know-0");
        page.click("#offer-rising-kind");
        page.choose("#offer-class", "<em>yes");
        page.click("#offer-add");
        page.sees("#notice", "<em>yes never falls");
        page.learn(nextRun());
        page.click("#feature-f1");
        page.sees("#feature", "<img src=x>", "How it was made");
        page.click("#veto-feature");
        page.click("#offer-add");
        page.turnTo("knowledge");
        page.sees("#check", "No mistakes in 2 rules");
        page.turnTo("why");
        page.sees("#parts", "<em>yes");
        page.turnTo("runs");
        page.sees("#history", "</title><u>y");
        assertThat(browser.executeScript("""
                        return [document, ...[...document.querySelectorAll('.report')].map(r => r.shadowRoot)]
                            .flatMap(root => [...root.querySelectorAll('main img, main script, em, dialog img')]).length""")).isEqualTo(0L);
    }

    @Test
    void theEditorFollowsAnEditMadeOutsideAndNeverOverwritesOne() throws IOException {
        drop("shared.csv", "a,b,y\n1,2,x\n2,1,z\n3,3,x\n");
        page.offer("a", "forbid");
        page.click("#offer-add");
        page.click("#notice a[href*='shared.drl']");
        page.sees("#check", "No mistakes in 1 rule");
        Path file = folder.resolve("shared.drl");
        Files.writeString(file, "// theirs\n", StandardOpenOption.APPEND);
        page.sees(".CodeMirror", "// theirs");

        // The page's next save is held back until the file has changed beneath it.
        browser.executeScript("""
                const send = fetch, held = new Promise((resume) => (window.release = resume));
                window.fetch = (path, request) => (path === 'api/write' ? held : Promise.resolve()).then(() => send(path, request))""");
        page.press("// mine ");
        Files.writeString(file, "// theirs again\n");
        browser.executeScript("release()");
        page.sees("#page-knowledge .problem", "Nothing has been overwritten");
        page.look("conflict");
        assertThat(file).hasContent("// theirs again\n");
        page.click("#keep-copy");
        page.sees(".CodeMirror", "// theirs again");
        assertThat(folder.resolve("shared-2.drl")).content().contains("// mine");
    }

    @Test
    void savedRulesRunOnlyWhenAskedAndARunCanBeCancelled() throws IOException {
        Files.writeString(folder.resolve("found.csv"), "a,y\n" + "p,x\nq,z\n".repeat(20));
        Files.writeString(folder.resolve("found.drl"), """
                rule "Leave a trace" when then new java.io.File("trace").mkdir(); end
                rule "Dawdle" when Accepted() then Thread.sleep(600000); end
                """);
        served.use(List.of("found.csv"), Map.of("--rules", List.of("found.drl")));
        browser.navigate().refresh();
        page.turnTo("data");
        page.sees("#page-data h2", "40 rows");
        page.turnTo("knowledge");
        page.sees("#check", "A check runs the rules");
        assertThat(folder.resolve("trace")).doesNotExist();
        page.click("#run-check");
        page.sees("#check", "No mistakes in 2 rules");
        assertThat(folder.resolve("trace")).exists();

        page.type("body", Keys.chord(Keys.CONTROL, Keys.ENTER));
        page.click("#cancel");
        page.sees("#status", "Cancelled", "Nothing has been learned");
        Path abandoned = served.model(nextRun()).getParent();
        Page.until(() -> Files.notExists(abandoned));
    }

    @Test
    void aBuiltInRuleIsReadEditedAndRestored() throws IOException {
        drop("small.csv", "a,b,y\n1,2,x\n2,1,z\n3,3,x\n");
        page.turnTo("knowledge");
        page.choose("#rule-file", ":merge.drl");
        page.sees(".CodeMirror", "Merge patterns whose overlay raises assurance");
        page.click("#edit-built-in");
        page.sees("#page-knowledge", "Stop using the copy");
        page.type(".CodeMirror textarea", Keys.chord(Keys.CONTROL, Keys.HOME), "rule (", Keys.ENTER);
        page.sees("#check", "my-rules/merge.drl, line ");
        page.look("built-in");
        assertThat(served.call("state").path("command").asText()).endsWith("--rulebase my-rules");
        page.click("#restore");
        page.sees("#page-knowledge", "Built in, and read only");
        assertThat(folder.resolve("my-rules/merge.drl")).hasSameTextualContentAs(Path.of("rules/merge.drl"));
        assertThat(served.call("state").path("command").asText()).isEqualTo("lamina learn small.csv");
    }

    @Test
    void aWideTableIsShownAPageAtATimeAndAWrongSettingCanBeMended() throws IOException {
        drop(
                "wide.csv",
                Run.lamina("generate", "table", "--columns", 2000, "--rows", 40).ok());
        page.sees(".pages", "1 to 50 of 2,001 columns");
        assertThat(page.all("#columns tbody tr")).hasSize(50);
        page.type("#filter", "c1998");
        page.sees("#columns tbody", "c1998");
        page.choose("#role-1997", "--weight");
        page.sees("#page-data .problem", "the weight in \"c1998\"");
        page.choose("#role-1997", "--ignore");
        page.sees("#command", "wide.csv --ignore c1998");
        page.sees("#page-data h2", "40 rows");
    }
}
