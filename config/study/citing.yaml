name: citing
hypothesis: A prompt that demands evidence lowers invention, and not only by answering less.
tasks: [1, 3, 5, 6]
track: B
