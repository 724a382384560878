package lamina;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;
import lamina.fit.Studies;
import lamina.fit.Study;
import lamina.fit.sums.Workers;
import lamina.model.Model;
import lamina.table.Dataset;
import lamina.table.Examples;
import org.junit.jupiter.api.Test;

class CancellationTest {
    private static final Examples ROWS = Made.numbers(120, 2, 1, (x, random) -> x[0] + random.nextGaussian() / 4);

    private static LearnOptions options() {
        return new LearnOptions().estimate(false).threads(1);
    }

    @Test
    void aCancelledLearnThrowsAndTheLearnerCanBeUsedAgain() {
        AtomicBoolean cancelled = new AtomicBoolean(true);
        Learner learner = new Learner(options().cancelWhen(cancelled::get));
        assertThatThrownBy(() -> learner.learn(ROWS)).isInstanceOf(CancellationException.class);
        cancelled.set(false);
        Model model = learner.learn(ROWS);
        assertThat(model.effects()).isNotEmpty();
        assertThatThrownBy(() -> new Updater(model, options().cancelWhen(() -> true)).update(Dataset.of(ROWS)))
                .isInstanceOf(CancellationException.class);
    }

    @Test
    void anInterruptCancelsAndStaysSet() {
        Learner learner =
                new Learner(options().progress(share -> Thread.currentThread().interrupt()));
        try {
            assertThatThrownBy(() -> learner.learn(ROWS)).isInstanceOf(CancellationException.class);
        } finally {
            assertThat(Thread.interrupted()).isTrue();
        }
    }

    @Test
    void progressRisesToOneOnTheCallersThread() {
        Thread caller = Thread.currentThread();
        List<Double> shares = new ArrayList<>();
        Lamina.learn(ROWS, options().progress(share -> {
            assertThat(Thread.currentThread()).isSameAs(caller);
            shares.add(share);
        }));
        assertThat(shares).isSorted().endsWith(1.0);
    }

    @Test
    void theCallerDoesNotWaitForAWorkerWhichStopsAtItsNextPassWhileOtherJobsGoOn() {
        Study study = Studies.of(ROWS);
        CompletableFuture<Boolean> started = new CompletableFuture<>();
        CompletableFuture<Boolean> released = new CompletableFuture<>();
        CompletableFuture<Object> outcome = new CompletableFuture<>();
        try (Workers other = new Workers(1, () -> false, share -> {})) {
            try (Workers workers = new Workers(1, started::isDone, share -> {})) {
                Supplier<Boolean> work = workers.start(() -> {
                    started.complete(true);
                    released.join();
                    try {
                        return outcome.complete(study.start());
                    } catch (CancellationException stopped) {
                        return outcome.complete(stopped);
                    }
                });
                assertThatThrownBy(work::get).isInstanceOf(CancellationException.class);
            }
            released.complete(true);
            assertThat(outcome.join()).isInstanceOf(CancellationException.class);
            assertThat(other.start(study::additive).get().blocks()).hasSize(2);
        }
    }
}
