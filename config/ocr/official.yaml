# PaddleOCR's own weights, fetched from its model hub on first use.
engine: tuned # or paddleocr, as a reference. For your own, see docs/how-to/test-your-own-ocr.md
weights: official # or folder, on a closed network
folder: null # holds one folder per model, each with inference.onnx and inference.yml
detection_model: PP-OCRv6_small_det
recognition_model: PP-OCRv6_small_rec
detection_height: 10 # pixels of text height at which lines are looked for; more is slower
box_threshold: 0.5
int8: true # a first look in 8 bits, which is faster on most processors
provider: CPUExecutionProvider # or another of onnxruntime's, such as CUDAExecutionProvider
