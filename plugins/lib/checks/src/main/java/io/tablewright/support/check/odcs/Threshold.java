package io.tablewright.support.check.odcs;

import io.tablewright.support.check.CheckResult;
import io.tablewright.support.check.Unrunnable;
import io.tablewright.support.check.value.Operator;
import io.tablewright.support.contract.Element;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Predicate;

/** What a quality rule's operators ask of a measured number. All of them must hold. */
final class Threshold {
  private static final Map<String, Operator> OPERATORS =
      Map.of(
          "mustBe", Operator.EQUAL,
          "mustNotBe", Operator.NOT_EQUAL,
          "mustBeGreaterThan", Operator.GREATER,
          "mustBeGreaterOrEqualTo", Operator.AT_LEAST,
          "mustBeLessThan", Operator.LESS,
          "mustBeLessOrEqualTo", Operator.AT_MOST);

  private final List<Predicate<BigDecimal>> tests = new ArrayList<>();
  private final List<String> words = new ArrayList<>();

  Threshold(Element rule) {
    for (String key : rule.keys()) {
      Operator operator = OPERATORS.get(key);
      if (operator != null) {
        add(operator, bound(rule.text(key)));
      } else if (key.matches("must(Not)?BeBetween")) {
        between(rule.texts(key), key.equals("mustBeBetween"));
      } else if (key.toLowerCase(Locale.ROOT).startsWith("must")) {
        throw new Unrunnable("the operator " + key + " is not known");
      }
    }
  }

  /** This threshold, or if the rule has no operator, that the number must be a given one. */
  Threshold orElse(BigDecimal usual) {
    if (tests.isEmpty()) {
      add(Operator.EQUAL, usual);
    }
    return this;
  }

  Threshold required() {
    if (tests.isEmpty()) {
      throw new Unrunnable("it has no operator, such as mustBe");
    }
    return this;
  }

  private static BigDecimal bound(String text) {
    if (text.matches("(?i)true|false")) {
      return Boolean.parseBoolean(text) ? BigDecimal.ONE : BigDecimal.ZERO;
    }
    return Literals.number(text);
  }

  private void add(Operator operator, BigDecimal bound) {
    tests.add(value -> operator.holds(value.compareTo(bound)));
    words.add((operator == Operator.EQUAL ? "" : operator + " ") + bound.toPlainString());
  }

  /** The standard defines it as greater than the one and less than the other. */
  private void between(List<String> ends, boolean isInside) {
    if (ends.size() != 2) {
      throw new Unrunnable("a range takes two numbers, as in [0, 100]");
    }
    BigDecimal low = Literals.number(ends.get(0)).min(Literals.number(ends.get(1)));
    BigDecimal high = Literals.number(ends.get(0)).max(Literals.number(ends.get(1)));
    tests.add(value -> (value.compareTo(low) > 0 && value.compareTo(high) < 0) == isInside);
    words.add(
        (isInside ? "> " : "<= ")
            + low.toPlainString()
            + (isInside ? " and < " : " or >= ")
            + high.toPlainString());
  }

  /** Takes the exact number, and what follows it in words. The result has it to six decimals. */
  CheckResult judge(String check, BigDecimal value, String unit) {
    BigDecimal shown =
        value.scale() > 6 ? value.setScale(6, RoundingMode.HALF_UP).stripTrailingZeros() : value;
    return CheckResult.of(
            check,
            tests.stream().allMatch(test -> test.test(value)),
            shown.toPlainString() + unit + "; it must be " + String.join(" and ", words))
        .measuring(shown);
  }
}
