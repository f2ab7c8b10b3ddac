package io.tablewright.synapse.standin;

/** An error as the server reports it. */
final class ServerError extends RuntimeException {
  /** Not an error: the server says nothing at all. */
  static final int SILENCE = -1;

  /** A trigger has ended the transaction. It follows the count of the statement that fired it. */
  static final int ENDED_IN_TRIGGER = 3609;

  final int number;

  ServerError(int number, String message) {
    super(message);
    this.number = number;
  }
}
