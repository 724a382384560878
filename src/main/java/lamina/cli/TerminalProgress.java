package lamina.cli;

import lamina.LearnOptions;
import me.tongfei.progressbar.ProgressBar;
import me.tongfei.progressbar.ProgressBarBuilder;
import me.tongfei.progressbar.ProgressBarStyle;
import org.jspecify.annotations.Nullable;

/** A progress bar on standard error, shown only when the launcher says that this is a terminal. */
final class TerminalProgress implements LearnOptions.Progress, AutoCloseable {
    private static final int STEPS = 100;

    private final @Nullable ProgressBar bar;

    TerminalProgress(String task) {
        bar = !Boolean.getBoolean("lamina.terminal")
                ? null
                : new ProgressBarBuilder()
                        .setTaskName(task)
                        .setInitialMax(STEPS)
                        .setStyle(ProgressBarStyle.ASCII)
                        .setUpdateIntervalMillis(200)
                        .hideEta()
                        .clearDisplayOnFinish()
                        .build();
    }

    @Override
    public void reached(double share) {
        if (bar != null) {
            bar.stepTo((long) (share * STEPS));
        }
    }

    @Override
    public void close() {
        if (bar != null) {
            bar.close();
        }
    }
}
