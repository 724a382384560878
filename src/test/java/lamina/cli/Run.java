package lamina.cli;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.Arrays;

/** A command that was run in this process: its exit status, standard output and standard error. */
public record Run(int status, String out, String err) {
    /** Runs lamina with these arguments, each as its text. */
    public static Run lamina(Object... args) {
        StringWriter out = new StringWriter();
        StringWriter err = new StringWriter();
        String[] words = Arrays.stream(args).map(String::valueOf).toArray(String[]::new);
        int status = Main.run(words, new PrintWriter(out), new PrintWriter(err));
        return new Run(status, out.toString(), err.toString());
    }

    /** The standard output of a command that must have succeeded. */
    public String ok() {
        expect(0);
        return out;
    }

    /** The message of a command that must have refused its input. */
    public String refusal() {
        expect(2);
        return err;
    }

    private void expect(int expected) {
        if (status != expected) {
            throw new AssertionError("expected exit status " + expected + " but got " + this);
        }
    }
}
