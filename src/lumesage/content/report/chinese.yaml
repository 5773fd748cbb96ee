# A study's corrections to the report's Chinese. The built-in Chinese is in zh.po, and a new
# message goes there (see core/messages.py), so this file stays empty.
#
# In a study's own copy, put each text under its English from zh.po, and keep every {placeholder}:
#
#   phrases:
#     "{count} of {total}": "{count}（共 {total}）"
#   stored:
#     Our own hypothesis.: 我们自己的假设。
#
# The two lists work alike.
version: 1
phrases: {}
stored: {}
