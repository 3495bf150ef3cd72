path: ../elsewhere  # on another computer
train: [images/day, images/night]
val: val.txt
names:
  0: cone
  1: 'ball'
