<evaluation>
  <qa_pair>
    <question>What is 2 + 3?</question>
    <answer>5</answer>
  </qa_pair>
</evaluation>
