package lamina.expert.apply;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Map;
import java.util.Set;
import lamina.expert.Derived;
import lamina.model.PlainEvaluator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ExpressionTest {
    @ParameterizedTest
    @CsvSource(delimiter = '#', quoteCharacter = '~', textBlock = """
            a / b                                  # 3.5
            a - b - 1                              # 4
            1 + a * b ** 2                         # 29
            -b ** 2                                # -4
            (a + 1) / (b * 2)                      # 2
            -a % 3                                 # 2
            `Day Mins` / 1e1                       # 0.7
            a > b && !(b >= 3) || a == 0           # 1
            a <= b                                 # 0
            Math.max(a, b, 9) + min(a, b)          # 11
            Math.ceil(a / b) + Math.round(-a / b)  # 1
            Math.sqrt(Math.pow(a, 2)) + Math.abs(-b) # 9
            (colour == 'red') + (colour != "red")  # 1
            hour(a / b) + 100 * weekday(a)         # 412
            month(a * 9) + dayOfYear(a * 9) / 100  # 3.64
            a / (b - 2)                            #
            Math.log(-a)                           #
            """)
    void anExpressionMeansWhatItDoesInArithmetic(String expression, Double expected) {
        Map<String, Object> row = Map.of("a", 7.0, "b", 2.0, "Day Mins", 7.0, "colour", "red");
        assertThat(PlainEvaluator.value(Expression.parse(new Derived("d", expression)), row::get))
                .isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '#', quoteCharacter = '~', textBlock = """
            late-days / a          # around it: `late-days`
            a-side * 2             # around it: `a-side`
            1 + top-left-corner    # around it: `top-left-corner`
            km/h > 3               # around it: `km/h`
            Day Mins / a           # `backticks`
            price (USD) / a        # `backticks`
            """)
    void aNameOfSeveralWordsIsAskedForItsBackticks(String expression, String hint) {
        Set<String> columns =
                Set.of("a", "late-days", "a-side", "top-left", "top-left-corner", "km/h", "Day Mins", "price (USD)");
        assertThatThrownBy(() -> Expression.parse(new Derived("d", expression), expression, columns))
                .hasMessageContaining(hint);
    }

    @Test
    void aDifferenceOfTwoColumnsIsNoName() {
        assertThat(Expression.parse(new Derived("d", "a-b"), "a-b", Set.of("a", "b", "a-b"))
                        .columns())
                .containsExactly("a", "b");
    }
}
