name: timeline
hypothesis: Reports in date order, or as a table of events, are answered better than in page order.
tasks: [2, 3]
