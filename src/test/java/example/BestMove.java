package example;

import java.nio.file.Path;
import java.util.List;
import lamina.Lamina;
import lamina.model.Evaluator;
import lamina.model.Model;
import lamina.model.Prediction;
import lamina.model.Scorer;

/** Learns what wins at tic-tac-toe, then tries each move for x and keeps the best. */
public final class BestMove {
    private static final List<String> SQUARES = List.of(
            "top-left top-middle top-right middle-left middle-middle middle-right bottom-left bottom-middle bottom-right"
                    .split(" "));

    public static void main(String[] args) {
        Model model = Lamina.learn(Path.of("domains/tic-tac-toe/data.csv"));
        System.out.println(bestMove(model, "xob" + "oxb" + "bbb"));
    }

    static String bestMove(Model model, String board) {
        Evaluator evaluator = Evaluator.of(model); // once; threads may share it
        Scorer scorer = evaluator.scorer(); // one for each thread
        int[] inputs = SQUARES.stream().mapToInt(evaluator::indexOf).toArray();
        double[] row = evaluator.emptyRow();
        for (int square = 0; square < inputs.length; square++) {
            row[inputs[square]] = evaluator.code(inputs[square], board.substring(square, square + 1));
        }

        int win = model.target().classes().indexOf("positive");
        String best = "none";
        double highest = 0;
        for (int square = board.indexOf('b'); square >= 0; square = board.indexOf('b', square + 1)) {
            int input = inputs[square];
            double blank = row[input];
            row[input] = evaluator.code(input, "x");
            double chance = Prediction.of(model.target(), scorer.outputs(row)).probabilities()[win];
            row[input] = blank;
            if (chance > highest) {
                best = SQUARES.get(square);
                highest = chance;
            }
        }
        return best;
    }
}
