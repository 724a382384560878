package lamina.workbench;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.stream.Stream;
import lamina.Chromium;
import org.openqa.selenium.By;
import org.openqa.selenium.ElementNotInteractableException;
import org.openqa.selenium.StaleElementReferenceException;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.interactions.Actions;

/** The workbench's page in a browser. Each step waits for what it needs, as a user does. */
record Page(ChromeDriver browser) {
    private static final long GLANCE_NANOSECONDS = TimeUnit.MILLISECONDS.toNanos(50);

    static void until(BooleanSupplier condition) {
        assertThat(comes(condition)).as("what was waited for has come").isTrue();
    }

    private static boolean comes(BooleanSupplier condition) {
        long end = System.nanoTime() + TimeUnit.SECONDS.toNanos(Served.PATIENCE_SECONDS);
        while (!condition.getAsBoolean()) {
            if (System.nanoTime() - end > 0) {
                return false;
            }
            LockSupport.parkNanos(GLANCE_NANOSECONDS);
        }
        return true;
    }

    List<WebElement> all(String selector) {
        return browser.findElements(By.cssSelector(selector));
    }

    /** The text of all that matches, with that of the report's parts within it. */
    String text(String selector) {
        return String.valueOf(browser.executeScript("""
                return [...document.querySelectorAll(arguments[0])].filter(e => e.checkVisibility())
                    .map(e => e.innerText + [...e.querySelectorAll('.report')].map(r => r.shadowRoot.lastChild.innerText))
                    .join('\\n')""", selector));
    }

    void sees(String selector, String... words) {
        assertThat(comes(() -> Stream.of(words).allMatch(text(selector)::contains)))
                .as(() -> selector + " shows " + List.of(words) + ". The page says:\n" + text("body"))
                .isTrue();
    }

    private void with(String selector, Consumer<WebElement> action) {
        assertThat(comes(() -> {
                    try {
                        List<WebElement> found = all(selector);
                        if (found.isEmpty() || !found.get(0).isEnabled()) {
                            return false;
                        }
                        action.accept(found.get(0));
                        return true;
                    } catch (StaleElementReferenceException | ElementNotInteractableException redrawn) {
                        return false;
                    }
                }))
                .as(() -> selector + " can be used. The page says:\n" + text("body"))
                .isTrue();
    }

    void click(String selector) {
        with(selector, WebElement::click);
    }

    void type(String selector, CharSequence... keys) {
        with(selector, element -> element.sendKeys(keys));
    }

    /** Types wherever the focus is. */
    void press(CharSequence... keys) {
        new Actions(browser).sendKeys(keys).perform();
    }

    void choose(String menu, String value) {
        click(menu + " option[value=\"" + value + "\"]");
    }

    void turnTo(String tab) {
        click("header a[href='#" + tab + "']");
        sees("header a[aria-current]", tab.substring(1));
    }

    /** Opens the offers for a column, and picks one. */
    void offer(String column, String kind) {
        click("[aria-label='Add knowledge about " + column + "']");
        click("#offer-" + kind + "-kind");
    }

    void learn(int run) {
        click("#learn");
        sees("#status", "Run " + run);
    }

    /** Leaves a screenshot, and holds the page to its window and each control to having a name. */
    void look(String name) throws IOException {
        Chromium.screenshot(browser, "workbench-" + name);
        assertThat(browser.executeScript("return document.documentElement.scrollWidth <= innerWidth"))
                .isEqualTo(true);
        assertThat(browser.executeScript("""
                        return [...document.querySelectorAll('input, select, textarea, button')]
                            .filter(e => e.checkVisibility() && !e.ariaLabel && !e.labels.length && !(e.matches('button') && e.innerText))
                            .map(e => e.outerHTML)""")).isEqualTo(List.of());
    }
}
