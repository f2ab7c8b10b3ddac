package io.tablewright.core.plan;

import io.tablewright.api.option.Syntax;
import java.util.List;

/**
 * Text with values in it. They stay apart from the text around them until a task's option takes it,
 * through any number of sub-pipelines, since only the option knows how they must be quoted.
 */
abstract class Template {
  /** The text, in which the values are written by {@code syntax}. */
  abstract String render(Syntax syntax, Syntax withinValues, RunValues facts);

  /** Grows with the work of rendering, which sub-pipelines could multiply beyond bounds. */
  abstract long size();

  static Template literal(String text) {
    return of(List.of(text), List.of());
  }

  /** Something that only the run knows. */
  static Template fact(String name) {
    return new Template() {
      @Override
      String render(Syntax syntax, Syntax withinValues, RunValues facts) {
        return facts.get(name);
      }

      @Override
      long size() {
        return name.length();
      }
    };
  }

  /** The values, each between two of the texts. */
  static Template of(List<String> texts, List<Template> values) {
    if (texts.equals(List.of("", ""))) {
      // It is put into nothing: it is the path or the SQL itself.
      return values.get(0);
    }
    long size =
        texts.stream().mapToLong(text -> text.length() + 1L).sum()
            + values.stream().mapToLong(Template::size).sum();
    return new Template() {
      @Override
      String render(Syntax syntax, Syntax withinValues, RunValues facts) {
        StringBuilder text = new StringBuilder(texts.get(0));
        for (int i = 0; i < values.size(); i++) {
          String value = values.get(i).render(withinValues, withinValues, facts);
          String after = texts.get(i + 1);
          text.append(syntax.embed(text.toString(), value, after)).append(after);
        }
        return text.toString();
      }

      @Override
      long size() {
        return size;
      }
    };
  }

  final String plain(RunValues facts) {
    return render(Syntax.PLAIN, Syntax.PLAIN, facts);
  }
}
