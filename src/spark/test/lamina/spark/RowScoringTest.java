package lamina.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import lamina.Lamina;
import lamina.LearnOptions;
import lamina.model.Model;
import lamina.model.file.ModelFile;
import lamina.table.ReadOptions;
import org.apache.spark.sql.RowFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RowScoringTest {
    @Test
    void aModelOfAFileKeepsItsMissingValuesAndItsCategories(@TempDir Path folder) throws IOException {
        StringBuilder text = new StringBuilder(
                "@relation r\n@attribute x numeric\n@attribute area {NA,EU}\n@attribute y numeric\n@data\n");
        Random random = new Random(1);
        for (int row = 0; row < 300; row++) {
            int x = row % 5 == 0 ? -999 : random.nextInt(10);
            double y = (x < 0 ? 20 : x) + List.of(5, 0, -5).get(row % 3) + random.nextGaussian() / 10;
            text.append(x + "," + List.of("NA", "EU", "?").get(row % 3) + "," + y + "\n");
        }
        Model model = Lamina.learn(
                Files.writeString(folder.resolve("rows.arff"), text),
                new ReadOptions().missing(List.of("-999", "unknown")),
                new LearnOptions().effort(LearnOptions.Effort.QUICK).estimate(false));
        RowScoring scoring = new RowScoring(ModelFile.text(model), List.of("x", "area"), RowScoring.Answer.NUMBER);

        assertThat((Double) scoring.call(RowFactory.create(-999.0, "EU"))).isCloseTo(20, within(0.5));
        assertThat((Double) scoring.call(RowFactory.create(3.0, " NA"))).isCloseTo(8, within(0.5));
        assertThat((Double) scoring.call(RowFactory.create(3.0, "unknown"))).isCloseTo(-2, within(0.5));
        assertThat((Double) scoring.call(RowFactory.create(3.0, "null"))).isCloseTo(-2, within(0.5));
    }
}
