package lamina.explain;

import static lamina.cli.Run.lamina;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import lamina.Chromium;
import lamina.model.Curve;
import lamina.model.Effect;
import lamina.model.Feature;
import lamina.model.Member;
import lamina.model.Model;
import lamina.model.Region;
import lamina.model.file.ModelFile;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.By;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.print.PrintOptions;

/** Skipped without {@code chromium} and {@code chromedriver} on the PATH. Leaves screenshots in target/screenshots. */
class ReportInChromiumTest {
    private static ChromeDriver browser;

    @TempDir
    Path folder;

    @BeforeAll
    static void start() {
        browser = Chromium.start(1280, 1000).orElse(null);
    }

    @BeforeEach
    void needsChromium() {
        assumeTrue(browser != null, Chromium.ABSENT);
    }

    @AfterAll
    static void stop() {
        if (browser != null) {
            browser.quit();
        }
    }

    private void open(String name, Model model, String rows) throws IOException {
        ModelFile.save(model, folder.resolve("model.json"));
        Path page = folder.resolve("report.html");
        lamina(
                        "report",
                        folder.resolve("model.json"),
                        Files.writeString(folder.resolve("rows.csv"), rows),
                        "--out",
                        page)
                .ok();
        browser.get(page.toUri().toString());
        Chromium.screenshot(browser, name);
        assertThat(browser.executeScript("return document.documentElement.scrollWidth <= innerWidth"))
                .isEqualTo(true);
        assertThat(browser.findElements(By.cssSelector("script, link, img, iframe, [src], [href]:not([href^='#'])")))
                .isEmpty();
    }

    private static List<WebElement> all(String selector) {
        return browser.findElements(By.cssSelector(selector));
    }

    @Test
    void membersStandOnTheBoardAndTheLineageOpensToTheRule() throws IOException {
        open("board", Samples.game(Samples.lines(8)), ReadingCommandsTest.GAMES);
        assertThat(all("#feature-1 svg")).hasSize(8);
        List<WebElement> diagonal = all("#feature-1 svg:nth-child(8) rect");
        assertThat(diagonal.get(0).getRect().x).isGreaterThan(diagonal.get(2).getRect().x);
        assertThat(diagonal.get(0).getRect().y).isLessThan(diagonal.get(2).getRect().y);

        WebElement rule = all(".lineage pre").get(0);
        assertThat(rule.isDisplayed()).isFalse();
        all(".lineage summary").get(0).click();
        assertThat(rule.getText()).contains("rule \"Lines matter\"", "Fact(size < 3)");
        assertThat(all("#expert-rules").get(0).getText()).contains("supported by the data", "never fired");
        assertThat(all(".confusion td.right")).extracting(WebElement::getText).containsExactly("1", "1");
        assertThat(browser.print(new PrintOptions()).getContent()).startsWith("JVBER");
    }

    @Test
    void aDozenFeaturesShowOnTheFirstScreenWithTheirBands() throws IOException {
        Feature curve = new Feature(
                List.of(Region.of(Curve.ANY_NUMBER)),
                List.of(Member.of(Samples.column("x"))),
                new Curve(List.of(0.0, 4.0, 9.0), false, false));
        List<Effect> effects = IntStream.rangeClosed(1, 14)
                .mapToObj(at -> Samples.effect(
                        at, curve, knot -> Samples.utility(Math.sin(at + knot)).withErrors(new double[] {0.1})))
                .toList();
        open(
                "gallery",
                Samples.model(Samples.target("no", "yes"), List.of(Samples.number("x")), effects),
                "x,class\n1,no\n5,yes\n");
        assertThat(all(".gallery a")).hasSize(12).allMatch(card -> card.getRect().y + card.getRect().height < 800);
        assertThat(all(".gallery .band, #feature-14 .band")).hasSize(13).allMatch(band -> band.getRect().height > 5);
        assertThat(all("#feature-1 td.bar").get(0).getDomProperty("textContent"))
                .isEqualTo("+0.841 ± 0.2");
    }

    @Test
    void usersTextStaysTextAndSignsShowWithoutColour() throws IOException {
        open(
                "tables",
                Samples.oddlyNamed(),
                "größe,<script>alert(1)</script>,</title><script>\n1,=1+1,+\n25,größe,<i>\n");
        assertThat(browser.getTitle()).endsWith("</title><script>");
        assertThat(all("main").get(0).getText()).contains(Samples.ODD_TEXTS).contains("<i>");
        assertThat(all("i")).isEmpty();
        assertThat(all("#feature-1 svg rect")).hasSize(30);
        assertThat(all("#feature-2 svg circle")).hasSize(30);
        assertThat(all("#feature-1 rect.minus").get(0).getCssValue("fill")).isEqualTo("rgb(255, 255, 255)");
        assertThat(all("#feature-1 rect.plus").get(0).getCssValue("fill")).isNotEqualTo("rgb(255, 255, 255)");
    }
}
